import type { Change } from '@mortise/agent';
import type { Commit, Edit, Editor } from '@mortise/agent/documents';
import { isEmptyRecord, sameJson, valueAt } from './json.ts';
import { nameNode } from './node-text.ts';
import { nodesIn, subtreeIds } from './nodes.ts';
import { keyOf, type PageOperation, POSITION } from './operations.ts';
import type { Page } from './page.ts';
import { PageTree } from './page-tree.ts';

type Operation<Name> = Extract<PageOperation, { op: Name }>;

export function openPageEditor(page: Page): Editor<Page, PageOperation> {
  const tree = new PageTree(page);
  return {
    get document(): Page {
      return tree.subtree(tree.rootId);
    },
    apply: (operation: PageOperation): Edit<PageOperation> | undefined => applyOperation(tree, operation),
  };
}

/** Replays a commit on the page that it was made on, so that a copy of the page can follow the log. */
export function applyCommit(page: Page, commit: Commit<PageOperation>): Page {
  const editor = openPageEditor(page);
  for (const { operation } of commit.edits) editor.apply(operation);
  return editor.document;
}

/** Answers nothing if the operation changes nothing. Throws, having changed nothing, if it cannot apply. */
export function applyOperation(tree: PageTree, operation: PageOperation): Edit<PageOperation> | undefined {
  switch (operation.op) {
    case 'insert':
      return insert(tree, operation);
    case 'remove':
      return remove(tree, operation);
    case 'move':
      return move(tree, operation);
    case 'set':
      return set(tree, operation);
  }
}

function insert(tree: PageTree, operation: Operation<'insert'>): Edit<PageOperation> {
  const { id } = operation.node;
  const writes = subtreeIds([operation.node]);
  requireFree(tree, writes, []);
  const leaves = tree.insert(operation.node, operation.to);
  const inverse: PageOperation = { op: 'remove', id, only: writes, ...(leaves && { leaves }) };
  return { operation, inverse, writes, change: describe(tree, 'added', id) };
}

function remove(tree: PageTree, operation: Operation<'remove'>): Edit<PageOperation> | undefined {
  const { id } = operation;
  if (!tree.has(id)) return undefined;
  const to = tree.position(id);
  const node = tree.subtree(id);
  const writes = subtreeIds([node]);
  requireOnly(writes, operation.only);
  const change = describe(tree, 'removed', id);
  tree.remove(id, operation.leaves);
  return { operation, inverse: { op: 'insert', node, to }, writes, change };
}

function move(tree: PageTree, operation: Operation<'move'>): Edit<PageOperation> | undefined {
  const { id, to } = operation;
  const from = tree.position(id);
  if (to.parent === id || tree.ancestors(to.parent).includes(id)) throw new Error(`"${id}" cannot move into itself.`);
  const leaves = tree.move(id, to, operation.leaves);
  if (sameJson(from, tree.position(id), (key) => key === 'shape')) {
    tree.move(id, from); // Restores the list's shape.
    return undefined;
  }
  const inverse: PageOperation = { op: 'move', id, to: from, ...(leaves && { leaves }) };
  return { operation, inverse, writes: [keyOf(id, POSITION)], change: describe(tree, 'moved', id) };
}

function set(tree: PageTree, operation: Operation<'set'>): Edit<PageOperation> | undefined {
  const { id, path, value } = operation;
  const [field, entry] = path;
  const old = tree.read(id, path);
  if (sameJson(old, value)) return undefined;
  const leaving = subtreeIds(nodesIn(path, old));
  const arriving = subtreeIds(nodesIn(path, value));
  requireOnly(leaving, operation.only);
  requireFree(tree, field === 'id' ? [String(value)] : arriving, leaving);

  const createsField = entry !== undefined && valueAt(tree.peek(id), [field]) === undefined;
  tree.write(id, path, value);
  if (operation.prune && isEmptyRecord(valueAt(tree.peek(id), [field]))) tree.write(id, [field], undefined);

  const idNow = field === 'id' ? String(value) : id;
  const isAnotherNode = field === 'id' || field === 'componentName';
  return {
    operation,
    inverse: {
      op: 'set',
      id: idNow,
      path,
      ...(old !== undefined && { value: old }),
      ...(createsField && { prune: true }),
      ...((field === 'children' || arriving.length > 0) && { only: arriving }),
    },
    writes: [...new Set([isAnotherNode ? idNow : keyOf(id, path), ...leaving, ...arriving])],
    change: { ...describe(tree, 'changed', idNow), fields: [nameField(field, entry)] },
  };
}

function requireFree(tree: PageTree, ids: readonly string[], leaving: readonly string[]): void {
  const freed = new Set(leaving);
  const seen = new Set<string>();
  for (const id of ids) {
    if (seen.has(id) || (tree.has(id) && !freed.has(id))) throw new Error(`The id "${id}" is already in use.`);
    seen.add(id);
  }
}

function requireOnly(leaving: readonly string[], only: readonly string[] = leaving): void {
  const allowed = new Set(only);
  const other = leaving.find((id) => !allowed.has(id));
  if (other !== undefined) throw new Error(`"${other}" has been put there since.`);
}

function nameField(field: string, entry: string | undefined): string {
  const name = field === 'props' && entry ? entry : entry ? `${field}.${entry}` : field;
  return name === 'children' ? 'text' : name;
}

function describe(tree: PageTree, action: Change['action'], id: string): Change {
  return { action, subject: id === tree.rootId ? 'Page' : nameNode(tree.peek(id)), id };
}
