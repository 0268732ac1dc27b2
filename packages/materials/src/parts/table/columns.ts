import { findColumn, type TableField, type TableSchema } from '@mortise/pages';
import { labelOf } from '../data/format.ts';
import type { Phrases } from '../phrases.ts';

export type Column = TableField & { label: string };

/** A row's cells by column name. Inline ones may hold anything that page code computes. */
export type TableRow = Record<string, unknown>;

export interface RowQuery {
  search: string;
  /** A column's name, after a minus if it descends. */
  sort: string | undefined;
  page: number;
  pageSize: number;
}

export function readSort(sort: string | undefined): { sort: string | undefined; descending: boolean } {
  return { sort: sort?.replace(/^-/, '') || undefined, descending: Boolean(sort?.startsWith('-')) };
}

/** `Status:badge` shows a column as badges, and `Price:EUR` as money. */
export function readColumn(text: string): { name: string; format: Partial<TableField> } {
  const [, name = text, kind] = /^(.+):(badge|[A-Z]{3})$/.exec(text) ?? [];
  if (!kind) return { name, format: {} };
  return { name, format: kind === 'badge' ? { type: 'select' } : { type: 'number', currency: kind } };
}

export function storedColumns(table: TableSchema, columns: string[] | undefined, phrases: Phrases): Column[] {
  return (columns ?? table.fields.map(({ name }) => name)).map(readColumn).map(({ name, format }) => {
    const field = findColumn(table, name);
    return { ...field, ...format, label: name === 'createdAt' ? phrases.created : labelOf(field) };
  });
}
