import {
  childNodes,
  type Material,
  type PageNode,
  type Place,
  printMarkup,
  readMarkup,
  type WorkingCopy,
  walkNodes,
} from '@mortise/pages';
import type { OpenPage } from '../pages/open-page.ts';
import { starterNode, withNewIds } from './new-nodes.ts';

/** Nodes on their way to a place, from the palette, the clipboard or elsewhere in the page. */
export interface Cargo {
  nodes: PageNode[];
  opsFor(place: Place): object[];
}

/** The parent of what was last cut, to which a paste goes back if nothing is selected. */
const cutFrom = new WeakMap<OpenPage, string | undefined>();

export function arriving(given: PageNode[]): Cargo {
  const nodes = given.map(withNewIds);
  return { nodes, opsFor: (place) => [{ op: 'insert', markup: nodes, ...place }] };
}

export function moving(nodes: PageNode[]): Cargo {
  const opsFor = (place: Place): object[] =>
    nodes.map(({ id }, index) => ({ op: 'move', id, ...(index === 0 ? place : { after: nodes[index - 1]?.id }) }));
  return { nodes, opsFor };
}

export function deliver(page: OpenPage, cargo: Cargo, place: Place): void {
  if (page.edits.apply(cargo.opsFor(place))) page.select(cargo.nodes.map(({ id }) => id));
}

/** In the page's order, without those that are inside another of them. */
export function selectedRoots({ copy, store }: OpenPage): PageNode[] {
  const ids = new Set(store.state.selection);
  const isRoot = ({ id }: PageNode): boolean =>
    ids.has(id) && id !== copy.page.id && !copy.ancestors(id).some((outer) => ids.has(outer));
  return (ids.size > 1 ? [...walkNodes(copy.page)] : [...ids].flatMap((id) => copy.node(id) ?? [])).filter(isRoot);
}

export function toggleSelected(page: OpenPage, id: string): void {
  const { selection } = page.store.state;
  page.select(selection.includes(id) ? selection.filter((other) => other !== id) : [...selection, id]);
}

export function addMaterial(page: OpenPage, material: Material): void {
  addNodes(page, [starterNode(material, page.copy.catalog)]);
}

/** Puts nodes in the first place that takes them: in the selected node, after it, or after a node round it. */
function addNodes(page: OpenPage, nodes: PageNode[], otherwise?: string): void {
  const cargo = arriving(nodes);
  const selected = selectedRoots(page).at(-1);
  const outward = selected ? [selected.id, ...page.copy.ancestors(selected.id).slice(0, -1)] : [];
  // Whoever adds a card while a card is selected wants another, not one inside it.
  const inside = selected && selected.componentName !== nodes[0]?.componentName ? [{ parent: selected.id }] : [];
  const places: Place[] = [...inside, ...outward.map((after) => ({ after })), { parent: otherwise }];
  deliver(page, cargo, places.find((place) => page.copy.allows(cargo.opsFor(place))) ?? {});
}

export function copyText(page: OpenPage): string {
  return selectedRoots(page)
    .map((node) => printMarkup(node))
    .join('\n');
}

/** Markup arrives as its nodes, and any other text as a paragraph. */
export function paste(page: OpenPage, text: string): void {
  if (!text.trim()) return;
  const paragraph = { nodes: [{ componentName: 'Text', id: '', children: text }], faults: [] };
  const { nodes, faults } = text.trimStart().startsWith('<') ? readMarkup(text) : paragraph;
  if (faults.length > 0) page.edits.refuse(faults.join('\n'));
  else addNodes(page, nodes, cutFrom.get(page));
}

export function duplicate(page: OpenPage): void {
  const nodes = selectedRoots(page);
  if (nodes.length > 0) deliver(page, arriving(nodes), { after: nodes.at(-1)?.id });
}

export function remove(page: OpenPage): void {
  const ops = selectedRoots(page).map(({ id }) => ({ op: 'remove', id }));
  if (ops.length > 0 && page.edits.apply(ops)) page.select([]);
}

export function cut(page: OpenPage): void {
  cutFrom.set(page, page.copy.ancestors(selectedRoots(page)[0]?.id ?? '')[0]);
  remove(page);
}

export function toggleLock(page: OpenPage, nodes = selectedRoots(page)): void {
  const locked = !nodes.every((node) => node.locked);
  if (nodes.length > 0) page.edits.apply(nodes.map(({ id }) => ({ op: 'set', id, locked })));
}

export type Direction = 'previous' | 'next' | 'out' | 'in';

/** Moves the selection past a sibling, out of its parent, or into the sibling before it. */
export function nudge(page: OpenPage, direction: Direction): void {
  const nodes = selectedRoots(page);
  const from = nodes.at(direction === 'next' ? -1 : 0);
  const other = from && neighbour(page.copy, from, direction === 'in' ? 'previous' : direction);
  const side = ({ previous: 'before', next: 'after', out: 'after', in: 'parent' } as const)[direction];
  if (other) deliver(page, moving(nodes), { [side]: other });
}

export function selectNeighbour(page: OpenPage, direction: Direction): void {
  const from = selectedRoots(page).at(-1);
  const id = from ? neighbour(page.copy, from, direction) : neighbour(page.copy, page.copy.page, 'in');
  if (id) page.select([id]);
}

export function selectSiblings(page: OpenPage): void {
  const [parent = page.copy.page.id] = page.copy.ancestors(selectedRoots(page)[0]?.id ?? '');
  page.select(childNodes(page.copy.node(parent) as PageNode).map(({ id }) => id));
}

function neighbour(copy: WorkingCopy, node: PageNode, direction: Direction): string | undefined {
  if (direction === 'in') return childNodes(node)[0]?.id;
  const { after, before, parent } = copy.position(node.id) ?? {};
  return { previous: after ?? undefined, next: before, out: parent === copy.page.id ? undefined : parent }[direction];
}
