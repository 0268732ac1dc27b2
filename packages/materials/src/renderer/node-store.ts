import { expandBind, type Page, type PageNode } from '@mortise/pages';
import { isRecord, isTagged, mapTagged, type NodeReference, type TaggedValue } from './page-values.ts';

/** A node with a reference in the place of each node inside it, so that it changes only when its own fields do. */
export interface FlatNode {
  id: string;
  componentName: string;
  props: Record<string, unknown>;
  children: unknown[];
  condition: unknown;
  loop: unknown;
  loopArgs: PageNode['loopArgs'];
  /** Whether it must be drawn again when the page's state changes. */
  dynamic: boolean;
}

interface Entry {
  source: PageNode;
  node: FlatNode;
  json: string;
  /** The nodes directly inside it, by key. */
  inner: [key: string, source: PageNode][];
}

type Entries = Map<string, Entry>;

export const rootKey = '';

/**
 * The nodes of the page on show, each with its own subscribers. A node that is not the same object as before is
 * compared by content, because a page that has crossed `postMessage` whole shares no objects with the last one.
 */
export class NodeStore {
  #entries: Entries = new Map();
  #listeners = new Map<string, Set<() => void>>();

  constructor(page: Page) {
    this.show(page);
  }

  get(key: string): FlatNode | undefined {
    return this.#entries.get(key)?.node;
  }

  subscribe(key: string, listener: () => void): () => void {
    const listeners = this.#listeners.get(key) ?? new Set();
    this.#listeners.set(key, listeners.add(listener));
    return (): void => {
      listeners.delete(listener);
      if (listeners.size === 0) this.#listeners.delete(key);
    };
  }

  show(page: Page): void {
    const before = this.#entries;
    this.#entries = flatten(page, before);
    for (const [key, { node }] of this.#entries) {
      if (node !== before.get(key)?.node) for (const listener of this.#listeners.get(key) ?? []) listener();
    }
  }
}

function flatten(page: Page, before: Entries): Entries {
  // Iterating a Map visits what is added meanwhile, so this is also the queue of nodes to flatten.
  const sources = new Map<string, PageNode>([[rootKey, page]]);
  const entries: Entries = new Map();

  function reuse(known: Entry): Entry {
    for (const [key, source] of known.inner) sources.set(key, source);
    return known;
  }

  function build(source: PageNode, known: Entry | undefined): Entry {
    const inner: Entry['inner'] = [];
    const node = flattenNode(source, (child) => {
      // A repeated or missing id would make one node stand for two, or contain itself.
      let key = child.id;
      while (typeof key !== 'string' || sources.has(key)) key = `${key}#${sources.size}`;
      sources.set(key, child);
      inner.push([key, child]);
      return { type: 'NodeReference', key };
    });
    const json = JSON.stringify(node);
    return { source, inner, json, node: known?.json === json ? known.node : node };
  }

  for (const [key, source] of sources) {
    const known = before.get(key);
    const isUntouched = known?.source === source && !known.inner.some(([inner]) => sources.has(inner));
    entries.set(key, isUntouched ? reuse(known) : build(source, known));
  }
  return entries;
}

function flattenNode(source: PageNode, refer: (node: PageNode) => NodeReference): FlatNode {
  let dynamic = false;

  function flattenChildren(children: unknown): unknown[] {
    return [children ?? []].flat().map((child) => {
      if (isTagged(child)) return flattenTagged(child);
      return isRecord(child) ? refer(child as PageNode) : child;
    });
  }

  function flattenTagged(tagged: TaggedValue): unknown {
    if (tagged.type === 'JSSlot') return { ...tagged, value: flattenChildren(tagged.value) };
    dynamic = true;
    return tagged;
  }

  const { id, componentName, loopArgs } = source;
  const props = Object.fromEntries(
    Object.entries(expandBind(source.props ?? {})).map(([name, value]) => [name, mapTagged(value, flattenTagged)]),
  );
  const children = flattenChildren(source.children);
  const condition = mapTagged(source.condition, flattenTagged);
  const loop = mapTagged(source.loop, flattenTagged);
  return { id, componentName, props, children, condition, loop, loopArgs, dynamic };
}
