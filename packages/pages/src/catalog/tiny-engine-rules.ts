import { toList } from '../document/json.ts';
import { isFunction, isNode } from '../document/nodes.ts';
import type { PageNode } from '../document/page.ts';
import type { Catalog } from './catalog.ts';

// What the shared tree allows and TinyEngine's code generator drops in silence, or turns into broken Vue.

export const TINY_ENGINE_GUIDANCE = `This page belongs to TinyEngine, and becomes Vue. Code reaches the page only through this: \
{this.state.total}. An event names one of the page's methods: onClick={this.save}. \
A node holds nodes, or one text or expression, never a mix. style is a string of CSS.`;

const REMEDY = 'Give each piece of text a node of its own: <Text text="…"/>.';

export function handlerFaults(component: string, prop: string, value: unknown, { isTinyEngine }: Catalog): string[] {
  if (!isTinyEngine || !/^on[A-Z]/.test(prop) || !isFunction(value)) return [];
  return [
    `${component}.${prop}: TinyEngine drops a function that is written in place. Add it to the page's methods, and write ${prop}={this.itsName}.`,
  ];
}

export function mixedChildrenFaults(component: string, children: unknown, { isTinyEngine }: Catalog): string[] {
  if (!isTinyEngine || !Array.isArray(children) || children.every(isNode)) return [];
  return [`${component}: TinyEngine cannot mix text with expressions or nodes. ${REMEDY}`];
}

/** Why no node can join the children of this one. */
export function joinFaults({ componentName, children }: PageNode, { isTinyEngine }: Catalog): string[] {
  if (!isTinyEngine || toList(children).every((child) => !child || isNode(child))) return [];
  return [`${componentName} holds text, which TinyEngine cannot mix with nodes. ${REMEDY}`];
}
