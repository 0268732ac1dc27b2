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

type Entries = Map<string, { node: FlatNode; json: string }>;

export const rootKey = '';

/**
 * The nodes of the page on show, each with its own subscribers. Nodes are compared by content,
 * because a page that has crossed `postMessage` shares no objects with the one before.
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
    const changed: string[] = [];
    this.#entries = new Map();
    for (const [key, node] of flatten(page)) {
      const json = JSON.stringify(node);
      const known = before.get(key);
      if (known?.json !== json) changed.push(key);
      this.#entries.set(key, known?.json === json ? known : { node, json });
    }
    for (const key of changed) for (const listener of this.#listeners.get(key) ?? []) listener();
  }
}

function flatten(page: Page): Map<string, FlatNode> {
  // Iterating a Map visits what is added meanwhile, so this is also the queue of nodes to flatten.
  const sources = new Map<string, PageNode>([[rootKey, page]]);
  const flat = new Map<string, FlatNode>();

  function refer(node: PageNode): NodeReference {
    // A repeated or missing id would make one node stand for two, or contain itself.
    let key = node.id;
    while (typeof key !== 'string' || sources.has(key)) key = `${key}#${sources.size}`;
    sources.set(key, node);
    return { type: 'NodeReference', key };
  }

  for (const [key, source] of sources) flat.set(key, flattenNode(source, refer));
  return flat;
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
