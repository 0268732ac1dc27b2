// The store's tables as the database describes them, so that a new one is backed up without being named here.
import { type Kysely, sql } from 'kysely';
import { SCHEMA } from '../store/postgres.ts';
import type { Database } from '../store/tables.ts';
import { isPostgres } from '../store/transactions.ts';
import type { Row } from './backup-file.ts';

export interface Table {
  name: string;
  columns: { name: string; dataType: string }[];
}

export type Untyped = Kysely<Record<string, Record<string, Row[number]>>>;

export const VERSIONS = 'schema_versions';

/** The first two describe one store and not its data. Settings are files beside SQLite, and go by their own way. */
const LEFT_OUT = [VERSIONS, 'processes', 'settings'];
const ROWS_PER_FETCH = 100;

export async function allTables(database: Database): Promise<Table[]> {
  return (await database.introspection.getTables()).filter(({ schema = SCHEMA }) => schema === SCHEMA);
}

/** Each comes after those that it refers to. */
export async function dataTables(database: Database): Promise<Table[]> {
  const tables = (await allTables(database)).filter(({ name }) => !LEFT_OUT.includes(name));
  const references = await referencesIn(database);
  const ordered = new Set<Table>();
  function add(table: Table): void {
    for (const { child, parent } of references) {
      if (child === table.name && parent !== child) tables.filter(({ name }) => name === parent).forEach(add);
    }
    ordered.add(table);
  }
  tables.forEach(add);
  return [...ordered];
}

/** A few at a time. */
export async function* rowsOf(transaction: Database, { name, columns }: Table): AsyncGenerator<Row> {
  const query = (transaction as unknown as Untyped).selectFrom(name).select(
    columns.map(({ name, dataType }) => {
      const value = dataType === 'jsonb' ? sql`cast(${sql.id(name)} as text)` : sql.id(name);
      return value.as(name);
    }),
  );
  if (!isPostgres(transaction)) {
    for await (const row of query.stream()) yield Object.values(row) as Row;
    return;
  }
  await sql`declare backup no scroll cursor for ${query}`.execute(transaction);
  for (let count = ROWS_PER_FETCH; count === ROWS_PER_FETCH; ) {
    const { rows } = await sql<object>`fetch ${sql.lit(ROWS_PER_FETCH)} from backup`.execute(transaction);
    for (const row of rows) yield Object.values(row);
    count = rows.length;
  }
  await sql`close backup`.execute(transaction);
}

async function referencesIn(database: Database): Promise<{ child: string; parent: string }[]> {
  type Reference = { child: string; parent: string };
  const query = isPostgres(database)
    ? sql<Reference>`
        select child.relname as child, parent.relname as parent from pg_constraint
        join pg_class as child on child.oid = conrelid join pg_class as parent on parent.oid = confrelid
        where connamespace = to_regnamespace(${SCHEMA})`
    : sql<Reference>`
        select name as child, "table" as parent from sqlite_master, pragma_foreign_key_list(name) where type = 'table'`;
  return (await query.execute(database)).rows;
}
