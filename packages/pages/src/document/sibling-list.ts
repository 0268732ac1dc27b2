import type { Path } from './json.ts';
import type { ListShape } from './operations.ts';

/** A node, or a piece of text between nodes. */
export interface Cell {
  value: unknown;
  lists: List[];
  /** One of `lists` has changed since `value` was built. */
  stale?: boolean;
  within?: List;
  previous?: Cell;
  next?: Cell;
}

export interface List {
  owner: Cell;
  path: Path;
  shape?: ListShape;
  stale?: boolean;
  first?: Cell;
  last?: Cell;
}

export function link(cell: Cell, list: List, previous: Cell | undefined): void {
  const next = previous ? previous.next : list.first;
  cell.within = list;
  join(list, previous, cell);
  join(list, cell, next);
}

export function unlink(cell: Cell, leaves: ListShape | undefined): void {
  const list = cell.within;
  if (!list) return;
  cell.within = undefined;
  join(list, cell.previous, cell.next);
  reshape(list, leaves);
}

function join(list: List, left: Cell | undefined, right: Cell | undefined): void {
  if (left) left.next = right;
  else list.first = right;
  if (right) right.previous = left;
  else list.last = left;
}

export function reshape(list: List, wanted: ListShape | undefined): void {
  const possible = !list.first ? 'absent' : list.first === list.last ? 'single' : undefined;
  list.shape = wanted === possible ? wanted : undefined;
  markStale(list);
}

export function markStale(from: List | undefined): void {
  for (let list = from; list && !list.stale; list = list.owner.within) {
    list.stale = true;
    list.owner.stale = true;
  }
}
