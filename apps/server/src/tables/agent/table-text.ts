import { createHash } from 'node:crypto';
import type { Read } from '@mortise/agent';
import { cellOf, type StoredRow, type TableField, type TableSchema } from '@mortise/pages';
import type { StoredTable } from '../records.ts';

/** Text for a model, and keys for what it shows. A key changes with the thing, so a model knows only what is current. */
export interface Shown {
  text: string;
  keys: string[];
}

const DOCUMENT = 'tables';
const BUDGETS = { tables: 2000, rows: 8000 };

export function tableKey({ name, fields }: TableSchema): string {
  return digest([name, fields]);
}

export function rowKey(table: string, { id, cells }: StoredRow): string {
  return digest([table, id, Object.entries(cells).sort()]);
}

export function readOf(keys: string[], run: string): Read {
  return { document: DOCUMENT, revision: 0, run, shown: keys };
}

export function keysIn(reads: readonly Read[]): Set<string> {
  return new Set(reads.flatMap(({ document, shown }) => (document === DOCUMENT ? shown : [])));
}

export function joinShown(...parts: (Shown | string)[]): Shown {
  const shown = parts.map((part) => (typeof part === 'string' ? { text: part, keys: [] } : part));
  return { text: shown.flatMap(({ text }) => text || []).join('\n'), keys: shown.flatMap(({ keys }) => keys) };
}

export function showTable(table: StoredTable): Shown {
  return {
    text: `${table.name}(${table.fields.map(showField).join(', ')}) ${table.rowCount} rows`,
    keys: [tableKey(table)],
  };
}

/** With their fields while the budget lasts, and then by name. */
export function showTables(tables: StoredTable[]): Shown {
  const shown = within(BUDGETS.tables, tables, showTable);
  const rest = tables.slice(shown.length).map(({ name }) => name);
  return joinShown(...shown, rest.length > 0 ? `Also: ${rest.join(', ')}` : '');
}

/** Whole rows, as many as the budget takes: the id, then the fields in order. */
export function showRows({ name, fields }: TableSchema, rows: StoredRow[]): Shown[] {
  return within(BUDGETS.rows, rows, (row) => ({
    text: `${row.id} ${JSON.stringify(fields.map((field) => cellOf(row, field)))}`,
    keys: [rowKey(name, row)],
  }));
}

function showField({ name, label, type, required, options, currency }: TableField): string {
  const kind = options ? options.join('|') : type === 'text' ? '' : type;
  return [`${name}${required ? '*' : ''}`, label && JSON.stringify(label), kind, currency].filter(Boolean).join(' ');
}

function within<Item>(budget: number, items: Item[], show: (item: Item) => Shown): Shown[] {
  const shown: Shown[] = [];
  let length = 0;
  for (const item of items) {
    const next = show(item);
    length += next.text.length;
    if (length > budget && shown.length > 0) break;
    shown.push(next);
  }
  return shown;
}

function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('base64url').slice(0, 11);
}
