import { nestingFaults, subtreeFaults } from '../catalog/check-node.ts';
import { findMaterial } from '../catalog/lookup.ts';
import { joinFaults } from '../catalog/tiny-engine-rules.ts';
import { toList } from '../document/json.ts';
import { plainText } from '../document/node-text.ts';
import { CHILDREN, nodesIn, subtreeIds } from '../document/nodes.ts';
import type { Position } from '../document/operations.ts';
import type { PageNode } from '../document/page.ts';
import { readMarkup } from '../markup/read-markup.ts';
import type { Batch } from './batch.ts';
import { admitter, requireRoom } from './new-nodes.ts';
import { type Place, Refusal } from './requests.ts';

export function insert(batch: Batch, request: { markup: unknown } & Place): void {
  const nodes = readNodes(batch, request.markup);
  if (nodes.length === 0 && batch.faults.length === 0) throw new Refusal('markup holds no element.');
  const admitted = nodes.map(admitter(batch, nodes, []));
  batch.report(admitted.flatMap((node) => subtreeFaults(node, batch.catalog)));
  const to = batch.locate(request);
  batch.report(admitted.flatMap((node) => placeFaults(batch, to, node)));
  insertAll(batch, admitted, to);
}

export function replace(batch: Batch, request: { id: string; markup: unknown }): void {
  const { catalog, tree } = batch;
  const nodes = readNodes(batch, request.markup);
  const id = batch.resolve(request.id);
  const { old, to } = vacancy(batch, id);
  // The node that takes another's place takes its id too, so a selection or a later step still finds it.
  const [first] = nodes;
  if (first && !first.id && id !== tree.rootId && !subtreeIds(nodes).includes(id)) nodes[0] = { ...first, id };

  const admitted = nodes.map(admitter(batch, nodes, subtreeIds(old)));
  const faultsOf = (roots: PageNode[]): string[] =>
    roots.flatMap((node) => [...subtreeFaults(node, catalog), ...placeFaults(batch, to, node)]);
  batch.report(faultsOf(admitted), () => faultsOf(old));
  batch.replacesPage ||= id === tree.rootId;
  for (const node of old) {
    batch.overwritten.push(node.id);
    batch.apply({ op: 'remove', id: node.id });
  }
  insertAll(batch, admitted, to);
}

/** What replacing a node takes out, and the place that it leaves. To replace the page is to replace its children. */
export function vacancy({ tree }: Batch, id: string): { old: PageNode[]; to: Position } {
  const node = tree.subtree(id);
  return id === tree.rootId
    ? { old: nodesIn(CHILDREN, node.children), to: { parent: id } }
    : { old: [node], to: tree.position(id) };
}

export function move(batch: Batch, request: { id: string } & Place): void {
  const { tree } = batch;
  const id = resolveBelowPage(batch, request.id, 'moved');
  if (request.before === id || request.after === id) {
    throw new Refusal(`"${id}" cannot go beside itself. Name the sibling that it should go before or after.`);
  }
  const to = batch.locate(request);
  const ancestors = [to.parent, ...tree.ancestors(to.parent)];
  if (ancestors.includes(id)) throw new Refusal(`"${id}" cannot move into itself or into a node inside it.`);
  if (ancestors.length > tree.ancestors(id).length) requireRoom(batch, to.parent, tree.subtree(id));
  batch.report(placeFaults(batch, to, tree.peek(id)), () => placeFaults(batch, tree.position(id), tree.peek(id)));

  const count = batch.edits.length;
  batch.apply({ op: 'move', id, to });
  if (batch.edits.length === count) batch.notes.push(`"${id}" was already there.`);
}

export function remove(batch: Batch, request: { id: string }): void {
  // Removing a node and then one that was inside it is only saying the same thing twice.
  if (!batch.tree.has(request.id) && batch.removedIds.has(request.id)) return;
  const id = resolveBelowPage(batch, request.id, 'removed');
  batch.apply({ op: 'remove', id });
}

export function insertAll(batch: Batch, nodes: readonly PageNode[], start: Position): void {
  let to = start;
  for (const node of nodes) {
    requireRoom(batch, to.parent, node);
    batch.apply({ op: 'insert', node, to });
    to = { parent: to.parent, ...(to.slot && { slot: to.slot }), after: node.id };
  }
}

/** The outline shows the page's own tag, so models write it round their markup. */
export function withoutPageTag(batch: Batch, nodes: PageNode[]): PageNode[] {
  return nodes.flatMap((node) => {
    const { componentName: name, id: _, props, children, ...fields } = node;
    if (![batch.before.componentName, 'Page'].includes(name) || findMaterial(batch.catalog, name)) return [node];
    if (Object.keys({ ...props, ...fields }).length > 0 || toList(children).some(plainText)) {
      batch.report([
        `<${name}> takes no attributes and no text. Leave <${name}> out; the page operation sets its fields.`,
      ]);
    }
    return nodesIn(CHILDREN, children);
  });
}

function readNodes(batch: Batch, markup: unknown): PageNode[] {
  const { nodes, faults } = readMarkup(markup);
  batch.report(faults);
  return withoutPageTag(batch, batch.expand(nodes));
}

function placeFaults({ tree, catalog }: Batch, to: Position, node: PageNode): string[] {
  if (to.slot) return [];
  const parent = tree.peek(to.parent);
  return [...nestingFaults(parent.componentName, node.componentName, catalog), ...joinFaults(parent, catalog)];
}

function resolveBelowPage(batch: Batch, given: string, verb: string): string {
  const id = batch.resolve(given);
  if (id === batch.tree.rootId) throw new Refusal(`the page itself cannot be ${verb}. Name the nodes inside it.`);
  return id;
}
