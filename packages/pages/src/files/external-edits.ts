import type { Edit } from '@mortise/agent/documents';
import { applyOperation } from '../document/editor.ts';
import { isRecord, sameJson, valueAt } from '../document/json.ts';
import { CHILDREN, isNode, nodesIn, subtreeIds } from '../document/nodes.ts';
import { type FieldPath, PAGE_GROUPS, type PageOperation } from '../document/operations.ts';
import type { Page, PageNode } from '../document/page.ts';
import { PageTree } from '../document/page-tree.ts';

const GROUPS: readonly string[] = ['props', ...PAGE_GROUPS];

/** What someone changed in a page behind our back, as edits for the log. Applied to `before`, they give `after`. */
export function externalEdits(before: Page, after: Page): Edit<PageOperation>[] {
  const tree = new PageTree(before);
  const survivors = new Set(subtreeIds([after]));
  const edits: Edit<PageOperation>[] = [];

  function apply(operation: PageOperation): void {
    const edit = applyOperation(tree, operation);
    if (edit) edits.push(edit);
  }

  /** Nodes that arrive as part of something new first leave the place where they were. */
  function evict(ids: string[], staying: string[] = []): void {
    const spared = new Set(staying);
    for (const id of ids) if (!spared.has(id)) apply({ op: 'remove', id });
  }

  function matchField(node: PageNode, path: FieldPath): void {
    const [current, value] = [tree.read(node.id, path), valueAt(node, path)];
    if (sameJson(current, value)) return;
    evict(subtreeIds(nodesIn(path, value)), subtreeIds(nodesIn(path, current)));
    apply({ op: 'set', id: node.id, path, ...(value !== undefined && { value }) });
  }

  function matchChildren(parent: string, current: PageNode[], wanted: PageNode[]): void {
    const wantedIds = new Set(wanted.map(({ id }) => id));
    for (const { id } of current) if (!survivors.has(id)) apply({ op: 'remove', id });
    const queue = current.map(({ id }) => id).filter((id) => wantedIds.has(id));
    const placed = new Set<string>();
    let at = 0;
    let after: string | null = null;
    for (const node of wanted) {
      while (placed.has(queue[at] ?? '')) at++;
      // Passing over one sibling makes a node that was dragged down one move, not a move of all the others.
      if (queue[at + 1] === node.id) at++;
      if (tree.has(node.id)) {
        const isInPlace = queue[at] === node.id && tree.position(node.id).parent === parent;
        if (!isInPlace) apply({ op: 'move', id: node.id, to: { parent, after } });
      } else {
        evict(subtreeIds([node]));
        apply({ op: 'insert', node, to: { parent, after } });
      }
      placed.add(node.id);
      after = node.id;
    }
    wanted.forEach(matchNode);
  }

  function matchNode(node: PageNode): void {
    for (const field of keysOfBoth(tree.peek(node.id), node)) {
      if (field === 'children') continue;
      const entries = GROUPS.includes(field) ? keysOfBoth(tree.peek(node.id)[field], node[field]) : [];
      for (const entry of entries) matchField(node, [field, entry]);
      matchField(node, [field]);
    }
    const current = tree.read(node.id, CHILDREN);
    if (isNodeList(current) && isNodeList(node.children)) matchChildren(node.id, current, node.children);
    else matchField(node, ['children']);
  }

  if (before.id !== after.id) {
    evict([after.id]);
    apply({ op: 'set', id: before.id, path: ['id'], value: after.id });
  }
  matchNode(after);
  return edits;
}

function keysOfBoth(a: unknown, b: unknown): Set<string> {
  return new Set([a, b].flatMap((value) => (isRecord(value) ? Object.keys(value) : [])));
}

function isNodeList(value: unknown): value is PageNode[] {
  return Array.isArray(value) && value.every(isNode);
}
