import { DataRefused, fold, type Page, type StoredRow, type TableSchema, tableLimits } from '@mortise/pages';
import type { Release } from '@mortise/workflows';
import type { Database } from '../store/tables.ts';
import { type Rows, readRows } from './row-queries.ts';

export interface StoredTable extends TableSchema {
  rowCount: number;
  lastId: number;
}

const ROWS_PER_STATEMENT = 500;

/** A workspace's tables and rows as the database has them. It checks only limits, and records nothing. */
export class Records {
  private readonly database: Database;
  private readonly workspaceId: string;

  constructor(database: Database, workspaceId: string) {
    this.database = database;
    this.workspaceId = workspaceId;
  }

  async tables(name?: string): Promise<StoredTable[]> {
    const tables = await this.database
      .selectFrom('data_tables')
      .select(['name', 'fields', 'row_count as rowCount', 'last_id as lastId'])
      .where((table) => table.and({ workspace_id: this.workspaceId, ...(name !== undefined && { name }) }))
      .orderBy('name')
      .execute();
    return tables.map((table) => ({ ...table, fields: JSON.parse(table.fields) }));
  }

  async table(name: string): Promise<StoredTable | undefined> {
    return (await this.tables(name))[0];
  }

  async saveTable({ name, fields, rowCount, lastId }: StoredTable): Promise<void> {
    const values = { fields: JSON.stringify(fields), row_count: rowCount, last_id: lastId };
    await this.database
      .insertInto('data_tables')
      .values({ workspace_id: this.workspaceId, name, ...values })
      .onConflict((conflict) => conflict.columns(['workspace_id', 'name']).doUpdateSet(values))
      .execute();
  }

  async deleteTable(name: string): Promise<void> {
    const { database, workspaceId: workspace_id } = this;
    await database
      .deleteFrom('data_rows')
      .where((row) => row.and({ workspace_id, table_name: name }))
      .execute();
    await database
      .deleteFrom('data_tables')
      .where((table) => table.and({ workspace_id, name }))
      .execute();
  }

  /** All the pages that use a table, and perhaps others. */
  async pagesMentioning(table: string): Promise<Page[]> {
    const pages = await this.database
      .selectFrom('pages')
      .select('document')
      .where('workspace_id', '=', this.workspaceId)
      .where('document', 'like', `%"${table}"%`)
      .execute();
    return pages.map(({ document }) => JSON.parse(document));
  }

  async activeWorkflows(): Promise<{ name: string; release: Release }[]> {
    const rows = await this.database
      .selectFrom('workflows')
      .innerJoin('workflow_releases as active', (join) =>
        join
          .onRef('active.workspace_id', '=', 'workflows.workspace_id')
          .onRef('active.id', '=', 'workflows.release_id'),
      )
      .select(['workflows.name', 'active.body'])
      .where('workflows.workspace_id', '=', this.workspaceId)
      .execute();
    return rows.map(({ name, body }) => ({ name: name ?? '', release: JSON.parse(body) }));
  }

  rowsOf(table: string): Rows {
    return this.database
      .selectFrom('data_rows')
      .where((row) => row.and({ workspace_id: this.workspaceId, table_name: table }));
  }

  allRows(table: string): Promise<StoredRow[]> {
    return readRows(this.rowsOf(table).orderBy('id'));
  }

  /** Those that exist, by id. */
  async findRows(table: string, ids: readonly (string | number)[]): Promise<Map<number, StoredRow>> {
    const found = new Map<number, StoredRow>();
    for (const some of inParts(ids.filter((id) => /^[1-9]\d{0,8}$/.test(String(id))).map(Number))) {
      for (const row of await readRows(this.rowsOf(table).where('id', 'in', some))) found.set(row.id, row);
    }
    return found;
  }

  /** Writes rows whole, whether or not they exist, and removes others. `growth` is what that does to their count. */
  async saveRows(table: StoredTable, rows: StoredRow[], removed: number[], growth: number): Promise<void> {
    checkRoom(table, growth);
    const key = { workspace_id: this.workspaceId, table_name: table.name };
    for (const some of inParts(rows)) {
      await this.database
        .insertInto('data_rows')
        .values(some.map((row) => ({ ...key, id: row.id, created_at: row.createdAt, ...encode(row) })))
        .onConflict((conflict) =>
          conflict
            .columns(['workspace_id', 'table_name', 'id'])
            .doUpdateSet(({ ref }) => ({ cells: ref('excluded.cells'), folded: ref('excluded.folded') })),
        )
        .execute();
    }
    for (const some of inParts(removed)) {
      await this.database
        .deleteFrom('data_rows')
        .where((row) => row.and(key))
        .where('id', 'in', some)
        .execute();
    }
    const lastId = rows.reduce((last, { id }) => Math.max(last, id), table.lastId);
    await this.saveTable({ ...table, rowCount: table.rowCount + growth, lastId });
  }
}

export function checkRoom({ name, rowCount }: StoredTable, growth: number): void {
  if (rowCount + growth <= tableLimits.rows) return;
  throw new DataRefused('too_large', `The table ${name} can hold ${tableLimits.rows} rows at most. Remove some first.`);
}

function encode({ cells }: StoredRow): { cells: string; folded: string } {
  const folded = Object.entries(cells).map(([name, cell]) => [name, fold(String(cell))]);
  return { cells: JSON.stringify(cells), folded: JSON.stringify(Object.fromEntries(folded)) };
}

function* inParts<Item>(items: readonly Item[]): Generator<Item[]> {
  for (let at = 0; at < items.length; at += ROWS_PER_STATEMENT) yield items.slice(at, at + ROWS_PER_STATEMENT);
}
