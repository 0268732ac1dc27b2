import { isRecord } from '../../json/values.ts';
import { CardError, quote } from './card-error.ts';
import type { CardAction, CardNode, Checked, InputNode } from './card-node.ts';
import { components, isInput, type Kind, listFields } from './catalog.ts';
import { toBoolean, toList, toNumber, toText } from './coerce.ts';
import { type Expression, evaluate, type Scope } from './expression.ts';
import { MOST_CELLS, toGrid } from './grid.ts';
import { evaluateMarkdown } from './markdown-text.ts';
import { matches } from './pattern.ts';
import { toPath } from './pointer.ts';
import type { Action, Component, Structure } from './read-component.ts';
import type { Surface } from './read-template.ts';
import { NOTHING } from './read-value.ts';
import { isSafeLink, isSafeMedia } from './safe-url.ts';

const MOST_NODES = 5000;
const DEEPEST = 48;

export interface ResolvedSurface {
  roots: CardNode[];
  /** Every node, in reading order. */
  nodes: CardNode[];
}

/** `typed` holds, by key, what was entered in fields that are bound to nothing. */
export function resolveSurface(
  surface: Surface,
  prefix: string,
  start: Scope,
  typed: ReadonlyMap<string, unknown>,
): ResolvedSurface {
  const nodes: CardNode[] = [];
  let cells = 0;

  function resolve(id: string, key: string, scope: Scope, depth: number): CardNode {
    if (depth > DEEPEST) throw new CardError(`${id}: it contains itself, or is nested over ${DEEPEST} deep.`);
    if (nodes.length >= MOST_NODES)
      throw new CardError(`It has over ${MOST_NODES} components. Use a Table for a long list.`);
    const component = surface.components.get(id);
    const node: Record<string, unknown> = component ? { type: component.type, key } : { type: 'Missing', key, id };
    nodes.push(node as unknown as CardNode);
    if (!component) return node as unknown as CardNode;

    for (const { name, kind } of listFields(components[component.type])) {
      const field = component.fields.get(name) ?? NOTHING;
      const child = (childId: string, place: string | number = '', inner = scope): CardNode =>
        resolve(childId, `${key}.${name[0]}${place}`, inner, depth + 1);
      const isMarkdown = component.type === 'Text' && name === 'text';
      const value = isMarkdown ? evaluateMarkdown(field as Expression, scope) : resolveField(field, scope, child);
      node[name] = coerce(name === 'value' && typed.has(key) ? typed.get(key) : value, kind);
    }
    const finished = Object.assign(
      node,
      finish(component, node, { ...scope, onRead: undefined }),
    ) as unknown as CardNode;
    if ('rows' in finished) cells += finished.rows.length * finished.columns.length;
    if (cells > MOST_CELLS) throw new CardError(`Its tables and charts have over ${MOST_CELLS} cells.`);
    return finished;
  }

  const roots = surface.roots.map((id, index) => resolve(id, `${prefix}:${index}`, start, 0));
  const failing = surface.isForm && nodes.find((node): node is InputNode => 'required' in node && !!node.problem);
  for (const node of nodes) {
    if (failing && node.type === 'Button' && node.variant === 'primary') node.problem ??= {};
  }
  return { roots, nodes };
}

function resolveField(
  field: Expression | Structure,
  scope: Scope,
  child: (id: string, place?: number, scope?: Scope) => CardNode,
): unknown {
  switch (field.is) {
    case 'child':
      return child(field.id);
    case 'children':
      return field.ids.map((id, index) => child(id, index));
    case 'repeat': {
      const path = toPath(field.pointer, scope.base);
      const items = evaluate({ is: 'binding', pointer: field.pointer }, scope) ?? [];
      if (typeof items !== 'object') throw new CardError(`${field.pointer} should be a list, and is ${quote(items)}.`);
      return Object.keys(items).map((key, index) => child(field.id, index, { ...scope, base: [...path, key], index }));
    }
    case 'tabs':
      return field.tabs.map(({ title, id }, index) => ({
        title: toText(evaluate(title, scope)),
        child: child(id, index),
      }));
    case 'event':
    case 'function':
      return resolveAction(field, { ...scope, onRead: undefined });
    default:
      return evaluate(field, scope);
  }
}

function resolveAction(action: Action, scope: Scope): CardAction | undefined {
  if (action.is === 'function') {
    const url = action.opens ? toText(evaluate(action.call, scope)) : '';
    return isSafeLink(url) ? { url } : undefined;
  }
  return {
    name: action.name,
    context: evaluate(action.context, scope),
    userMessage: toText(evaluate(action.userMessage, scope)) || undefined,
    itemPath: scope.index === undefined ? undefined : scope.base,
  };
}

/** A binding can lead to anything, so whatever it gives is made into what the field holds. */
function coerce(value: unknown, kind: Kind): unknown {
  if (typeof kind !== 'string') return value ?? kind[0];
  switch (kind) {
    case 'string':
      return toText(value);
    case 'number':
    case 'count':
      return toNumber(value);
    case 'boolean':
      return toBoolean(value);
    case 'strings':
      return toList(value).map(toText);
    case 'media':
      return isSafeMedia(toText(value)) ? value : '';
    case 'icon':
      return isRecord(value) ? { svgPath: toText(value.svgPath) } : toText(value);
    case 'options':
      return toList(value).map((option) => {
        const given = isRecord(option) ? option : { value: option };
        return { label: toText(given.label ?? given.value), value: toText(given.value ?? given.label) };
      });
    default:
      return value;
  }
}

/** What a node has beside the catalog's fields. */
function finish(component: Component, node: Record<string, unknown>, scope: Scope): object {
  const { type, weight, required, fields } = component;
  const accessibility = evaluate(component.accessibility, scope);
  const common = { weight, accessibility: isRecord(accessibility) ? toAccessibility(accessibility) : undefined };
  if (type === 'Table' || type === 'Chart') return { ...common, ...toGrid(node.columns, node.rows, component) };
  if (type === 'Button') return { ...common, problem: findProblem(component, node, scope) };
  if (!isInput(type)) return common;
  const value = fields.get('value');
  const path = value?.is === 'binding' ? toPath(value.pointer, scope.base) : undefined;
  return { ...common, required, path, problem: findProblem(component, node, scope) };
}

function toAccessibility({ label, description, live, hidden }: Record<string, unknown>): CardNode['accessibility'] {
  const text = (value: unknown): string | undefined => toText(value) || undefined;
  return { label: text(label), description: text(description), live: text(live), hidden: toBoolean(hidden) };
}

function findProblem({ checks, required }: Component, node: Record<string, unknown>, scope: Scope): Checked['problem'] {
  if (required && (node.value === false || toText(toList(node.value)[0]).trim() === '')) return { missing: true };
  // Every check runs, so that a broken one shows when the card opens and not halfway through the form.
  const results = checks.map(({ condition, message }) => ({ result: evaluate(condition, scope), message }));
  const failed = results.find(({ result }) => !toBoolean(result));
  if (failed) return { message: (isRecord(failed.result) && toText(failed.result.message)) || failed.message };
  const fits = !node.validationRegexp || matches(toText(node.value), toText(node.validationRegexp));
  return fits || node.value === '' ? undefined : {};
}
