import { fieldKey } from '@mortise/agent/documents';
import type { PageNode } from './page.ts';

/** How a list that is not an array is stored: left out, or as its only item. Undo puts that back too. */
export type ListShape = 'absent' | 'single';

/** A place among siblings. `after` decides; if that sibling is gone, `before`; if that is gone too, the end. */
export interface Position {
  parent: string;
  /** The path to a slot's nodes in the parent. Absent for its children. */
  slot?: readonly (string | number)[];
  /** `null` is the start. */
  after?: string | null;
  /** How many pieces of text lie between `after` and this place. */
  skip?: number;
  before?: string;
  shape?: ListShape;
}

/** A field of a node, or one entry of a field such as `props` or `state`. */
export type FieldPath = readonly [field: string] | readonly [field: string, entry: string];

/**
 * What commits store. Each is as small as it can be, because undo keeps or reverts each one whole.
 * An inverse lists in `only` the nodes that it may take out, and cannot apply once others have joined them.
 */
export type PageOperation =
  | { op: 'insert'; node: PageNode; to: Position }
  | { op: 'remove'; id: string; leaves?: ListShape; only?: string[] }
  | { op: 'move'; id: string; to: Position; leaves?: ListShape }
  /** No `value` deletes. With `prune`, a field goes with its last entry. */
  | { op: 'set'; id: string; path: FieldPath; value?: unknown; prune?: true; only?: string[] };

/** The fields of a page that are edited entry by entry. */
export const PAGE_GROUPS = ['theme', 'state', 'methods', 'lifeCycles', 'dataSource'] as const;

export const POSITION: FieldPath = ['position'];

export function keyOf(id: string, path: FieldPath): string {
  return fieldKey(id, path.join('.'));
}

/** The path that the field of a key stands for. */
export function pathOf(field: string): FieldPath {
  const dot = field.indexOf('.');
  return dot < 0 ? [field] : [field.slice(0, dot), field.slice(dot + 1)];
}
