import {
  answerRequest,
  fullGrants,
  type Group,
  type GroupQuery,
  type RowQuery,
  type RowSource,
} from './answer-request.ts';
import { cellOf, fold, readCells, type StoredRow, showRow, withoutBlanks } from './cells.ts';
import { type DataAnswers, type DataBridge, type DataRequest, type Grant, isWrite } from './data-request.ts';
import { matches } from './filters.ts';
import type { Cell, Cells, TableSchema } from './table.ts';

/** Tables that last as long as the object does, for tests and exported projects. Without `grants`, all is allowed. */
export class MemoryTables implements DataBridge {
  private readonly tables = new Map<string, { schema: TableSchema; rows: MemoryRows }>();
  private readonly listeners = new Set<(table: string) => void>();
  private readonly grants: readonly Grant[] | undefined;

  constructor(tables: readonly (TableSchema & { rows?: readonly Cells[] })[], grants?: readonly Grant[]) {
    this.grants = grants;
    for (const { rows = [], ...schema } of tables) {
      const kept = new MemoryRows();
      for (const { id: _, createdAt, ...values } of rows) {
        // A row may be older than the rule that one of its fields is required.
        const fields = schema.fields.map((field) => ({ ...field, required: false }));
        kept.add(schema, readCells({ ...schema, fields }, values, 'new'), createdAt?.toString());
      }
      this.tables.set(schema.name, { schema, rows: kept });
    }
  }

  async request<Request extends DataRequest>(request: Request): Promise<DataAnswers[Request['verb']]> {
    const { table } = request;
    const { schema, rows = new MemoryRows() } = this.tables.get(table) ?? {};
    const answer = await answerRequest(rows, schema, request, this.grants ?? fullGrants(table));
    if (isWrite(request)) for (const tell of [...this.listeners]) tell(table);
    return answer as DataAnswers[Request['verb']];
  }

  /** All of a table, whatever the grants, for a host that keeps it. */
  rowsOf(table: string): Cells[] {
    const kept = this.tables.get(table);
    return Array.from(kept?.rows.all() ?? [], (row) => showRow(row, kept?.schema.fields ?? []));
  }

  subscribe(listener: (table: string) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

class MemoryRows implements RowSource {
  private readonly rows = new Map<string, StoredRow>();
  private lastId = 0;

  all(): Iterable<StoredRow> {
    return this.rows.values();
  }

  async list(_: TableSchema, query: RowQuery): Promise<{ rows: StoredRow[]; total: number }> {
    const { filters, search, sort, descending, offset, limit } = query;
    const holds = (row: StoredRow, word: string): boolean =>
      search.fields.some((field) => fold(String(cellOf(row, field) ?? '')).includes(fold(word)));
    const found = [...this.rows.values()]
      .filter((row) => matches(row, filters) && search.words.every((word) => holds(row, word)))
      .map((row) => ({ row, key: cellOf(row, sort) }))
      .map(({ row, key }) => ({ row, key: typeof key === 'string' ? fold(key) : key }))
      .sort((a, b) => compare(a.key, b.key, descending));
    return { rows: found.slice(offset, offset + limit).map(({ row }) => row), total: found.length };
  }

  async summarise(_: TableSchema, { filters, measure, field, by, keyLength }: GroupQuery): Promise<Group[]> {
    const groups = new Map<Cell, number[]>(by ? [] : [[null, []]]);
    for (const row of this.rows.values()) {
      if (!matches(row, filters)) continue;
      const cell = by ? cellOf(row, by) : null;
      const key = typeof cell === 'string' ? cell.slice(0, keyLength) : cell;
      const values = groups.get(key) ?? [];
      const value = field ? cellOf(row, field) : 1;
      if (typeof value === 'number') values.push(value);
      groups.set(key, values);
    }
    return Array.from(groups, ([key, values]) => ({ key, value: measured(measure, values) })).sort((a, b) =>
      compare(a.key, b.key),
    );
  }

  async find(_: TableSchema, id: string): Promise<StoredRow | undefined> {
    return this.rows.get(id);
  }

  async add(_: TableSchema, cells: Cells, createdAt = new Date().toISOString()): Promise<number> {
    const id = ++this.lastId;
    this.rows.set(String(id), { id, createdAt, cells: withoutBlanks(cells) });
    return id;
  }

  async change(_: TableSchema, row: StoredRow, cells?: Cells): Promise<void> {
    if (cells) row.cells = withoutBlanks({ ...row.cells, ...cells });
    else this.rows.delete(String(row.id));
  }
}

function measured(measure: GroupQuery['measure'], values: number[]): number | null {
  const sum = values.reduce((total, value) => total + value, 0);
  if (measure === 'count' || measure === 'sum') return sum;
  if (values.length === 0) return null;
  return measure === 'average' ? sum / values.length : values.reduce((a, b) => Math[measure](a, b));
}

function compare(a: Cell, b: Cell, descending = false): number {
  if (a === b) return 0;
  if (a === null || b === null) return a === null ? 1 : -1;
  return a < b === descending ? 1 : -1;
}
