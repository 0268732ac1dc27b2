import { type Path, sameJson, toList, valueAt, withValueAt } from './json.ts';
import { CHILDREN, isNode, listPaths, listPathsIn } from './nodes.ts';
import type { ListShape, Position } from './operations.ts';
import type { PageNode } from './page.ts';
import { type Cell, type List, link, markStale, reshape, unlink } from './sibling-list.ts';

/**
 * A page as linked lists, where an edit costs the same however many siblings there are. The immutable
 * nodes are rebuilt only when asked for, and only along the paths that changed.
 */
export class PageTree {
  private readonly cells = new Map<string, Cell>();
  private readonly top: Cell;
  /** Objects that we made and have not handed out, which may therefore change in place. */
  private copies = new WeakSet<object>();

  constructor(root: PageNode) {
    this.top = this.adopt(root);
  }

  get rootId(): string {
    return nodeOf(this.top).id;
  }

  get size(): number {
    return this.cells.size;
  }

  has(id: string): boolean {
    return this.cells.has(id);
  }

  ids(): Iterable<string> {
    return this.cells.keys();
  }

  /** A node's own fields, to look at and not to keep. The nodes inside it may be out of date. */
  peek(id: string): PageNode {
    return nodeOf(this.cell(id));
  }

  subtree(id: string): PageNode {
    const cell = this.cell(id);
    this.refresh(cell);
    this.copies = new WeakSet();
    return nodeOf(cell);
  }

  /** Nearest first. */
  ancestors(id: string): string[] {
    const ids: string[] = [];
    for (let list = this.cell(id).within; list; list = list.owner.within) ids.push(nodeOf(list.owner).id);
    return ids;
  }

  read(id: string, path: Path): unknown {
    const cell = this.cell(id);
    for (const list of cell.lists) if (startsWith(list.path, path)) this.refreshList(list);
    return valueAt(cell.value, path);
  }

  write(id: string, path: Path, value: unknown): void {
    const cell = this.cell(id);
    for (const list of cell.lists) if (startsWith(list.path, path)) this.forgetList(list);
    cell.value = withValueAt(cell.value, path, value, this.copies);
    cell.lists = [
      ...cell.lists.filter((list) => !startsWith(list.path, path)),
      ...listPathsIn(path, value).map((inner) => this.adoptList(cell, inner)),
    ];
    if (path[0] === 'id') this.cells.set(nodeOf(cell).id, cell).delete(id);
    markStale(cell.within);
  }

  position(id: string): Position {
    const cell = this.cell(id);
    const list = cell.within;
    if (!list) throw new Error(`"${id}" is the page itself, which has no position.`);
    let { previous, next } = cell;
    let skip = 0;
    for (; previous && !isNode(previous.value); previous = previous.previous) skip++;
    while (next && !isNode(next.value)) next = next.next;
    return {
      parent: nodeOf(list.owner).id,
      ...(list.path !== CHILDREN && { slot: list.path }),
      after: previous ? nodeOf(previous).id : null,
      ...(skip > 0 && { skip }),
      ...(next && { before: nodeOf(next).id }),
      ...(list.shape && { shape: list.shape }),
    };
  }

  /** `insert` and `move` answer how the list that they added to was stored before. */
  insert(node: PageNode, to: Position): ListShape | undefined {
    const list = this.list(to);
    const { shape } = list;
    this.place(this.adopt(node), list, to);
    return shape;
  }

  move(id: string, to: Position, leaves?: ListShape): ListShape | undefined {
    const list = this.list(to);
    const { shape } = list;
    unlink(this.cell(id), leaves);
    this.place(this.cell(id), list, to);
    return shape;
  }

  remove(id: string, leaves?: ListShape): void {
    const cell = this.cell(id);
    unlink(cell, leaves);
    this.forget(cell);
  }

  private cell(id: string): Cell {
    const cell = this.cells.get(id);
    if (!cell) throw new Error(`The page has no node "${id}".`);
    return cell;
  }

  private list({ parent, slot = CHILDREN }: Position): List {
    const list = this.cell(parent).lists.find(({ path }) => sameJson(path, slot));
    if (!list) throw new Error(`Node "${parent}" has no slot at ${slot.join('.')}.`);
    return list;
  }

  private place(cell: Cell, list: List, { after, skip = 0, before, shape }: Position): void {
    const [left, right] = [after, before].map((id) => {
      const sibling = typeof id === 'string' ? this.cells.get(id) : undefined;
      return sibling?.within === list ? sibling : undefined;
    });
    let previous = right ? right.previous : list.last;
    if (left || after === null) {
      previous = left;
      for (let skipped = 0; skipped < skip; skipped++) {
        const next = previous ? previous.next : list.first;
        if (next && !isNode(next.value)) previous = next;
      }
    }
    link(cell, list, previous);
    reshape(list, shape);
  }

  private adopt(value: unknown): Cell {
    const cell: Cell = { value, lists: [] };
    if (!isNode(value)) return cell;
    this.cells.set(value.id, cell);
    cell.lists = listPaths(value).map((path) => this.adoptList(cell, path));
    return cell;
  }

  private adoptList(owner: Cell, path: Path): List {
    const stored = valueAt(owner.value, path);
    const list: List = {
      owner,
      path,
      shape: Array.isArray(stored) ? undefined : stored === undefined ? 'absent' : 'single',
    };
    for (const item of toList(stored)) link(this.adopt(item), list, list.last);
    return list;
  }

  private forget(cell: Cell): void {
    if (isNode(cell.value)) this.cells.delete(cell.value.id);
    for (const list of cell.lists) this.forgetList(list);
  }

  private forgetList(list: List): void {
    for (let cell = list.first; cell; cell = cell.next) this.forget(cell);
  }

  private refresh(cell: Cell): unknown {
    if (cell.stale) for (const list of cell.lists) this.refreshList(list);
    cell.stale = false;
    return cell.value;
  }

  private refreshList(list: List): void {
    if (!list.stale) return;
    const items: unknown[] = [];
    for (let cell = list.first; cell; cell = cell.next) items.push(this.refresh(cell));
    list.owner.value = withValueAt(list.owner.value, list.path, list.shape ? items[0] : items, this.copies);
    list.stale = false;
  }
}

function nodeOf(cell: Cell): PageNode {
  return cell.value as PageNode;
}

function startsWith(path: Path, prefix: Path): boolean {
  return prefix.every((key, index) => path[index] === key);
}
