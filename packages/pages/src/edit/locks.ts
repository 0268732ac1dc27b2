import { nameNode } from '../document/node-text.ts';
import { nodesIn, walkNodes } from '../document/nodes.ts';
import type { PageOperation } from '../document/operations.ts';
import type { PageNode } from '../document/page.ts';
import type { PageTree } from '../document/page-tree.ts';
import { Refusal } from './requests.ts';

/** The node whose lock covers this one: itself, or the nearest locked node round it. */
export function lockOver(tree: PageTree, id: string): PageNode | undefined {
  return [id, ...tree.ancestors(id)].map((each) => tree.peek(each)).find((node) => node.locked);
}

/** Refuses an agent's operation that would reach a locked subtree, or set or clear a lock. */
export function heedLocks(tree: PageTree, operation: PageOperation): void {
  const { around, displaced, arriving } = reachOf(tree, operation);
  if ((operation.op === 'set' && operation.path[0] === 'locked') || lockAmong(arriving)) {
    throw new Refusal('only the user can lock or unlock a node. Leave locked out.');
  }
  const lock = around.map((id) => lockOver(tree, id)).find(Boolean) ?? lockAmong(displaced);
  if (!lock) return;
  throw new Refusal(
    `the user has locked ${lock.id} (${nameNode(lock)}). Nothing in it can be changed, and neither it nor a node ` +
      'that holds it can be moved or removed. Work round it, or ask the user to unlock it.',
  );
}

/** The nodes that an operation works on or inside, the subtrees that it takes from their place, and those that it brings. */
function reachOf(
  tree: PageTree,
  operation: PageOperation,
): { around: string[]; displaced: PageNode[]; arriving: PageNode[] } {
  switch (operation.op) {
    case 'insert':
      return { around: [operation.to.parent], displaced: [], arriving: [operation.node] };
    case 'move':
      return { around: [operation.id, operation.to.parent], displaced: [tree.subtree(operation.id)], arriving: [] };
    case 'remove':
      return { around: [operation.id], displaced: [tree.subtree(operation.id)], arriving: [] };
    case 'set': {
      const { id, path, value } = operation;
      return { around: [id], displaced: nodesIn(path, tree.read(id, path)), arriving: nodesIn(path, value) };
    }
  }
}

function lockAmong(roots: readonly PageNode[]): PageNode | undefined {
  for (const root of roots) for (const node of walkNodes(root)) if (node.locked) return node;
  return undefined;
}
