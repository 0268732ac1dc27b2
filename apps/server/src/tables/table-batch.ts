import {
  type Cells,
  type Group,
  type GroupQuery,
  noSuchTable,
  type RowQuery,
  type RowSource,
  type StoredRow,
  type TableSchema,
  withoutBlanks,
} from '@mortise/pages';
import { checkRoom, type Records, type StoredTable } from './records.ts';
import { groupRows, listRows } from './row-queries.ts';
import { applyStep, type RowChange, type Step } from './steps.ts';

/** The tables within one transaction. Whatever changes them goes through `apply`, and so is recorded. */
export class TableBatch implements RowSource {
  readonly records: Records;
  readonly steps: Step[] = [];

  constructor(records: Records) {
    this.records = records;
  }

  async apply(step: Step): Promise<void> {
    if (step.kind === 'rows' && step.rows.length === 0) return;
    await applyStep(this.records, step);
    this.steps.push(step);
  }

  async table(name: string): Promise<StoredTable> {
    const table = await this.records.table(name);
    if (!table) throw noSuchTable(name, await this.records.tables());
    return table;
  }

  async list({ name }: TableSchema, query: RowQuery): Promise<{ rows: StoredRow[]; total: number }> {
    return listRows(this.records.rowsOf(name), (await this.table(name)).rowCount, query);
  }

  summarise({ name }: TableSchema, query: GroupQuery): Promise<Group[]> {
    return groupRows(this.records.rowsOf(name), query);
  }

  async find({ name }: TableSchema, id: string): Promise<StoredRow | undefined> {
    return (await this.records.findRows(name, [id])).get(Number(id));
  }

  add({ name }: TableSchema, cells: Cells): Promise<number> {
    return this.addRows(name, [cells]);
  }

  /** Answers the first new id. The others follow it. */
  async addRows(name: string, rows: Cells[]): Promise<number> {
    const table = await this.table(name);
    checkRoom(table, rows.length);
    const [first, createdAt] = [table.lastId + 1, new Date().toISOString()];
    const added = rows.map((cells, index) => ({ id: first + index, createdAt, from: null, to: withoutBlanks(cells) }));
    await this.apply({ kind: 'rows', table: name, rows: added });
    return first;
  }

  change({ name }: TableSchema, row: StoredRow, cells?: Cells): Promise<void> {
    return this.changeRows(name, [{ row, cells }]);
  }

  /** A row with no `cells` is removed. */
  changeRows(table: string, changes: { row: StoredRow; cells?: Cells }[]): Promise<void> {
    return this.apply({ kind: 'rows', table, rows: changes.flatMap(({ row, cells }) => difference(row, cells) ?? []) });
  }
}

function difference({ id, createdAt, cells: before }: StoredRow, cells?: Cells): RowChange | undefined {
  if (!cells) return { id, createdAt, from: before, to: null };
  const after = withoutBlanks(cells);
  const names = Object.keys(cells).filter((name) => before[name] !== after[name]);
  const pick = (side: Cells): Cells => Object.fromEntries(names.map((name) => [name, side[name] ?? null]));
  return names.length > 0 ? { id, createdAt, from: pick(before), to: pick(after) } : undefined;
}
