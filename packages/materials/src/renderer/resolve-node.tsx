import { loopNames } from '@mortise/pages';
import type { ReactNode } from 'react';
import { commonProps } from '../definition/common-props.ts';
import type { PropDefinitions, RootAttributes } from '../definition/define-material.ts';
import { fitProps, fitText } from '../definition/fit-props.ts';
import type { Language } from '../parts/phrases.ts';
import { describeError, evaluate, extendScope, type Scope } from './evaluate.ts';
import { inlineStyle } from './inline-style.ts';
import type { FlatNode } from './node-store.ts';
import { isTagged, mapTagged } from './page-values.ts';

/** Past this a loop is refused, because drawing it would freeze the page. */
const maxLoopItems = 10_000;

const locales = { en: ['en_US', 'en-US'], zh: ['zh_CN', 'zh-CN'] };

/** What turns a node's stored values into live ones. */
export interface Surroundings {
  scope: Scope;
  language: Language;
  renderNode(key: string, scope: Scope): ReactNode;
}

function resolve(value: unknown, around: Surroundings): unknown {
  return mapTagged(value, (tagged) => {
    switch (tagged.type) {
      case 'JSExpression':
      case 'JSFunction':
        return evaluate(tagged, around.scope);
      case 'NodeReference':
        return around.renderNode(tagged.key, around.scope);
      case 'JSSlot':
        return <>{resolveChildren(tagged.value as unknown[], around)}</>;
      case 'i18n':
        return locales[around.language].map((locale) => tagged[locale]).find(Boolean) ?? tagged.key;
    }
  });
}

export function resolveField(name: string, value: unknown, around: Surroundings): unknown {
  try {
    return resolve(value, around);
  } catch (error) {
    throw new Error(`${describeError(error)} (in ${name})`, { cause: error });
  }
}

/** A scope for each time that the node is drawn: one, or one for each item of its loop. */
export function resolveLoop(node: FlatNode, around: Surroundings): Scope[] {
  if (node.loop === undefined || node.loop === null) return [around.scope];
  const items = resolveField('loop', node.loop, around) ?? [];
  if (!Array.isArray(items)) throw new TypeError(`loop must be a list, but got ${typeof items}.`);
  if (items.length > maxLoopItems) {
    throw new RangeError(`loop has ${items.length} items, and the limit is ${maxLoopItems}. Show a slice of them.`);
  }
  const names = loopNames(node);
  return Array.from(items, (item, index) => extendScope(around.scope, names, [item, index]));
}

export function resolveCondition({ condition }: FlatNode, around: Surroundings): boolean {
  // Designers write an empty string for "no condition".
  if (condition === undefined || condition === null || condition === '') return true;
  return Boolean(resolveField('condition', condition, around));
}

/** Only the defined props are evaluated, so one that belongs to another platform cannot break the node. */
export function resolveProps<Definitions extends PropDefinitions>(
  node: FlatNode,
  definitions: Definitions,
  around: Surroundings,
): ReturnType<typeof fitProps<Definitions>> {
  const values = Object.keys(definitions).map((name) => [name, resolveField(name, node.props[name], around)]);
  return fitProps(definitions, Object.fromEntries(values));
}

export function resolveRoot(node: FlatNode, name: string, around: Surroundings): RootAttributes {
  return rootAttributes(node, name, resolveProps(node, commonProps, around));
}

export function rootAttributes(
  node: Pick<FlatNode, 'id' | 'componentName'>,
  name: string,
  props: Record<string, unknown>,
): RootAttributes {
  const { anchor, className, style } = fitProps(commonProps, props);
  return {
    id: anchor,
    className: `m-${name.toLowerCase()}${className ? ` ${className}` : ''}`,
    style: inlineStyle(style),
    'data-node-id': node.id,
    'data-component': node.componentName,
  };
}

export function resolveChildren(children: unknown[], around: Surroundings): ReactNode[] {
  return children.flatMap((child) => resolveField('text', child, around)).map((child) => fitText('Text', child));
}

/** The nodes in a node's slots and children, with its own text. None of its code runs, so this cannot fail. */
export function resolveContents(node: FlatNode, around: Surroundings): ReactNode[] {
  const contents: unknown[] = [];
  mapTagged(node.props, (tagged) => tagged.type === 'JSSlot' && contents.push(tagged.value));
  return [...contents.flat(), ...node.children].map((child) => {
    if (isTagged(child) && child.type === 'NodeReference') return around.renderNode(child.key, around.scope);
    return typeof child === 'string' ? child : null;
  });
}
