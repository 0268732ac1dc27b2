import { sameJson, toList } from '@mortise/agent/documents';
import { isNode, mapChildNodes, type Page, type PageNode, walkNodes } from '@mortise/pages';
import type { EngineDocument, EngineNode } from './engine.ts';
import { BLANK_FIELDS } from './read-page.ts';

const STRUCTURE = ['id', 'componentName', 'props', 'children'];

/**
 * Takes the designer from `before`, which it holds, to `after`. It touches only the nodes that differ, and through
 * the calls that the designer's own panes make, so other plugins see ordinary edits.
 */
export function writePage(document: EngineDocument, before: Page, after: Page): void {
  const oldNodes = new Map(Array.from(walkNodes(before), (node) => [node.id, node]));
  const survivors = new Set(Array.from(walkNodes(after), (node) => node.id));

  function update(target: EngineNode, node: PageNode): void {
    const old = oldNodes.get(node.id) as PageNode;
    if (old === node) return;
    for (const [name, value] of differences(old.props ?? {}, node.props ?? {})) {
      // A slot that is written over keeps parts of the old one.
      if (value === undefined || nodesWith(old.props?.[name]).length > 0) target.getProp(name, false)?.remove();
      if (value === undefined) continue;
      evict(nodesWith(value));
      target.setPropValue(name, structuredClone(value));
    }
    for (const [field, value] of differences(ownFields(old), ownFields(node))) {
      const stored = value ?? BLANK_FIELDS[field];
      if (stored === undefined) target.getExtraProp(field, false)?.remove();
      else target.setExtraPropValue(field, structuredClone(stored));
    }
    if (old.children !== node.children) updateChildren(target, toList(node.children));
  }

  function updateChildren(parent: EngineNode, wanted: unknown[]): void {
    for (const child of childrenOf(parent)) if (!child.isLeafNode && !survivors.has(child.id)) child.remove();
    for (const [index, item] of wanted.entries()) {
      const current = parent.children?.get(index);
      const kept = isNode(item) ? existing(item) : holdsText(current, item) ? current : undefined;
      const child = kept ?? create(item);
      const next = parent.children?.get(index);
      // Not as a drop: Fusion's Form would wrap the node a moment later, under a new id and as a second step of undo.
      if (child.id !== next?.id) parent.insertBefore(child, next, false);
      if (kept && isNode(item)) update(kept, item);
    }
    // Any other node that is left over leaves when its new parent is written.
    for (const child of childrenOf(parent).slice(wanted.length)) if (child.isLeafNode) child.remove();
  }

  function existing({ id, componentName }: PageNode): EngineNode | undefined {
    const node = document.getNodeById(id);
    return node?.componentName === componentName && oldNodes.has(id) ? node : undefined;
  }

  function create(item: unknown): EngineNode {
    if (isNode(item)) evict([...walkNodes(item)]);
    const node = document.createNode(structuredClone(isNode(item) ? inDesignerTerms(item) : item));
    if (!node) throw new Error(`The designer made no node of ${JSON.stringify(item)}.`);
    return node;
  }

  /** The designer gives a new node another id if its own is still in use. */
  function evict(nodes: PageNode[]): void {
    for (const { id } of nodes) document.getNodeById(id)?.remove();
  }

  if (!document.root || before.id !== after.id) throw new Error("The designer's page cannot take another id.");
  update(document.root, after);
}

/** The nodes in the slots of a prop's value, at any depth. */
function nodesWith(value: unknown): PageNode[] {
  return [...walkNodes({ componentName: '', id: '', props: { value } })].slice(1);
}

function differences(old: Record<string, unknown>, next: Record<string, unknown>): [string, unknown][] {
  return Object.keys({ ...old, ...next }).flatMap((key) => (sameJson(old[key], next[key]) ? [] : [[key, next[key]]]));
}

function ownFields({ locked, ...node }: PageNode): Record<string, unknown> {
  const fields = Object.entries(node).filter(([field]) => !STRUCTURE.includes(field));
  return { ...Object.fromEntries(fields), isLocked: locked };
}

function inDesignerTerms({ locked, ...node }: PageNode): PageNode {
  return mapChildNodes({ ...node, ...(locked && { isLocked: true }) } as PageNode, inDesignerTerms);
}

function childrenOf({ children }: EngineNode): EngineNode[] {
  return Array.from({ length: children?.size ?? 0 }, (_, index) => children?.get(index) as EngineNode);
}

/** The designer wraps each piece of text, and each expression, in a node of its own. */
function holdsText(node: EngineNode | null | undefined, text: unknown): node is EngineNode {
  return node?.isLeafNode === true && sameJson(node.exportSchema('save').children, text);
}
