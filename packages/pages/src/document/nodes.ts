import { isRecord, type Path, toList, valueAt, withValueAt } from './json.ts';
import type { JSExpression, JSFunction, JSSlot, PageNode } from './page.ts';

export const CHILDREN: Path = ['children'];

export function isNode(value: unknown): value is PageNode {
  return isRecord(value) && typeof value.componentName === 'string';
}

export function isExpression(value: unknown): value is JSExpression {
  return isRecord(value) && value.type === 'JSExpression' && typeof value.value === 'string';
}

export function isFunction(value: unknown): value is JSFunction {
  return isRecord(value) && value.type === 'JSFunction' && typeof value.value === 'string';
}

export function isSlot(value: unknown): value is JSSlot {
  return isRecord(value) && value.type === 'JSSlot';
}

export function isTranslation(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && value.type === 'i18n';
}

/** A value that stands for something else: code, nodes or a translation. */
export function isCode(value: unknown): boolean {
  return isExpression(value) || isFunction(value) || isSlot(value) || isTranslation(value);
}

export function expression(code: string): JSExpression {
  return { type: 'JSExpression', value: code };
}

/** Where a node can hold other nodes: the slots in its props, at any depth, and then its children. */
export function listPaths(node: PageNode): Path[] {
  return [...listPathsIn(['props'], node.props), CHILDREN];
}

/** The same, for the value of one field. */
export function listPathsIn(path: Path, value: unknown): Path[] {
  if (path[0] === 'children') return [CHILDREN];
  if (path[0] !== 'props' || typeof value !== 'object' || value === null) return [];
  if (path.length > 1 && isSlot(value)) return [[...path, 'value']];
  return Object.entries(value).flatMap(([key, inner]) =>
    typeof inner === 'object' ? listPathsIn([...path, key], inner) : [],
  );
}

/** The nodes held directly in the value of one field. */
export function nodesIn(path: Path, value: unknown): PageNode[] {
  return listPathsIn(path, value).flatMap((list) => toList(valueAt(value, list.slice(path.length))).filter(isNode));
}

export function childNodes(node: PageNode): PageNode[] {
  return [...nodesIn(['props'], node.props), ...nodesIn(CHILDREN, node.children)];
}

/** A node and all the nodes in it, those in slots too, in document order. */
export function* walkNodes(root: PageNode): Generator<PageNode> {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    yield node;
    for (const child of childNodes(node).reverse()) pending.push(child);
  }
}

export function subtreeIds(roots: readonly PageNode[]): string[] {
  return roots.flatMap((root) => Array.from(walkNodes(root), (node) => node.id));
}

export function mapChildNodes(node: PageNode, change: (child: PageNode) => PageNode): PageNode {
  const copies = new WeakSet<object>();
  const changeItem = (item: unknown): unknown => (isNode(item) ? change(item) : item);
  return listPaths(node).reduce((result, path) => {
    const list = valueAt(node, path);
    if (!toList(list).some(isNode)) return result;
    return withValueAt(result, path, Array.isArray(list) ? list.map(changeItem) : changeItem(list), copies);
  }, node);
}

/** How many levels of nodes a subtree has. */
export function heightOf(root: PageNode): number {
  let height = 0;
  for (let level = [root]; level.length > 0; level = level.flatMap(childNodes)) height++;
  return height;
}
