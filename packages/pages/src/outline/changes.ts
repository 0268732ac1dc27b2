import { splitKey } from '@mortise/agent/documents';
import { POSITION, pathOf } from '../document/operations.ts';
import type { PageTree } from '../document/page-tree.ts';
import { type Excerpt, joinExcerpts, showWithin } from './excerpt.ts';
import { showField, showOwnFields } from './node-views.ts';

/** The current values of some keys. `left` counts the nodes and fields that the budget had no room for. */
export function showCurrent(tree: PageTree, keys: readonly string[], budget: number): Excerpt & { left: number } {
  const nodes = new Map<string, { isPlaced: boolean }>();
  const removed = new Set<string>();
  const pageKeys: string[] = [];
  for (const key of keys) {
    const { id, field } = splitKey(key);
    if (id === tree.rootId) pageKeys.push(key);
    else if (!tree.has(id)) removed.add(id);
    else nodes.set(id, { isPlaced: nodes.get(id)?.isPlaced || field === undefined || field === POSITION[0] });
  }

  const showPageKey = (key: string): Excerpt => {
    const { field } = splitKey(key);
    const page = tree.subtree(tree.rootId);
    return field === undefined ? showOwnFields(page) : showField(page, pathOf(field));
  };
  const showNode = (id: string, isPlaced: boolean): Excerpt => {
    const { parent, after } = tree.position(id);
    const { text, shown } = showOwnFields(tree.subtree(id));
    const place = after ? `after ${after} in ${parent}` : `first in ${parent}`;
    return { text: isPlaced ? `${text} is ${place}` : text, shown };
  };
  const items = [
    ...pageKeys.map((key) => (): Excerpt => showPageKey(key)),
    ...Array.from(
      nodes,
      ([id, { isPlaced }]) =>
        (): Excerpt =>
          showNode(id, isPlaced),
    ),
    ...Array.from(removed, (id) => (): Excerpt => ({ text: `${id} was removed`, shown: [id] })),
  ];
  const excerpts = showWithin(budget, items, (show) => show());
  return { ...joinExcerpts(excerpts), left: items.length - excerpts.length };
}
