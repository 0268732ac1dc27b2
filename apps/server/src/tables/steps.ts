import type { Change } from '@mortise/agent';
import { type Cell, type Cells, type StoredRow, type TableField, titleOf, withoutBlanks } from '@mortise/pages';
import type { Records, StoredTable } from './records.ts';

/** A row that comes or goes has all its cells on one side and `null` on the other. Any other has those that change. */
export interface RowChange {
  id: number;
  createdAt: string;
  from: Cells | null;
  to: Cells | null;
}

export interface TableContents {
  fields: TableField[];
  lastId: number;
  rows: StoredRow[];
}

/** What the log stores. A step holds both what was there and what took its place, so it is its own inverse, turned round. */
export type Step = { table: string } & (
  | { kind: 'table'; from: TableContents | null; to: TableContents | null }
  | {
      kind: 'field';
      from: TableField | null;
      to: TableField | null;
      /** Its place among the fields. */
      at: number;
      cells: [id: number, from: Cell, to: Cell][];
    }
  | { kind: 'rows'; rows: RowChange[] }
);

export type FieldStep = Extract<Step, { kind: 'field' }>;

/** The document that a table's changes are listed under. */
export function documentOf(table: string): string {
  return `table:${table}`;
}

/** Carries out a step that fits the table as it is. */
export async function applyStep(records: Records, step: Step): Promise<void> {
  const name = step.table;
  if (step.kind === 'table') {
    if (!step.to) return records.deleteTable(name);
    const { rows, ...table } = step.to;
    return records.saveRows({ ...table, name, rowCount: 0 }, rows, [], rows.length);
  }
  const table = (await records.table(name)) as StoredTable;
  if (step.kind === 'rows') return changeRows(records, table, step.rows);

  const { name: field } = fieldOf(step);
  const fields = table.fields.filter((other) => other.name !== field);
  if (step.to) fields.splice(step.at, 0, step.to);
  const rows = step.cells.map(([id, from, to]) => ({
    id,
    createdAt: '',
    from: { [field]: from },
    to: { [field]: to },
  }));
  return changeRows(records, { ...table, fields }, rows);
}

async function changeRows(records: Records, table: StoredTable, changes: RowChange[]): Promise<void> {
  const changed = changes.flatMap(({ id, from, to }) => (from && to ? id : []));
  const current = await records.findRows(table.name, changed);
  const rows = changes.flatMap(({ id, createdAt, to }) =>
    to ? { id, createdAt, cells: withoutBlanks({ ...current.get(id)?.cells, ...to }) } : [],
  );
  const removed = changes.flatMap(({ id, to }) => (to ? [] : id));
  await records.saveRows(table, rows, removed, rows.length - changed.length - removed.length);
}

export function fieldOf({ from, to }: FieldStep): TableField {
  return (to ?? from) as TableField;
}

/** A step as a line in a list of changes. */
export function describeStep(step: Step): Change {
  const { table } = step;
  const { from, to } = step.kind === 'rows' ? (step.rows[0] as RowChange) : step;
  const line = {
    action: from ? (to ? 'changed' : 'removed') : 'added',
    document: documentOf(table),
    id: documentOf(table),
  } as const;
  if (step.kind === 'table') return { ...line, subject: `Table "${table}"` };
  if (step.kind === 'field') return { ...line, subject: `Field "${titleOf(fieldOf(step))}" of "${table}"` };
  const subject = `${count(step.rows.length, 'row')} of "${table}"`;
  if (line.action !== 'changed') return { ...line, subject };
  return { ...line, subject, fields: [...new Set(step.rows.flatMap((row) => Object.keys(row.to ?? {})))] };
}

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
}
