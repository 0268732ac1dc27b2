import { childNodes, type PageNode } from '@mortise/pages';

export interface Row {
  node: PageNode;
  /** From 1. */
  level: number;
  /** Absent if it holds no nodes. */
  isOpen?: boolean;
  /** A node round it is locked. */
  isCovered: boolean;
}

/** Nodes are immutable, so an edit makes us look again only at those that it changed. */
const children = new WeakMap<PageNode, PageNode[]>();

/** The nodes that are not inside a closed one, in order. */
export function rowsOf(page: PageNode, open: ReadonlySet<string>): Row[] {
  const rows: Row[] = [];
  function add(parent: PageNode, level: number, isCovered: boolean): void {
    for (const node of inside(parent)) {
      const isOpen = inside(node).length > 0 ? open.has(node.id) : undefined;
      rows.push({ node, level, isOpen, isCovered });
      if (isOpen) add(node, level + 1, isCovered || Boolean(node.locked));
    }
  }
  add(page, 1, false);
  return rows;
}

function inside(node: PageNode): PageNode[] {
  const nodes = children.get(node) ?? childNodes(node);
  children.set(node, nodes);
  return nodes;
}
