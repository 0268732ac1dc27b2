import { messageOf } from '@mortise/agent';
import {
  type ColumnDefinitionNode,
  CompiledQuery,
  DataTypeNode,
  Kysely,
  PostgresDialect,
  PostgresQueryCompiler,
  type QueryCompiler,
  RawNode,
  sql,
} from 'kysely';
import pg from 'pg';
import { migrate } from './migrations.ts';
import { storable } from './storable.ts';
import type { Database, Tables } from './tables.ts';

/** Of its own, because DATABASE_URL may name a database that another program uses too. */
export const SCHEMA = 'mortise';

const CONNECT_MS = 10_000;
const SESSION = [
  `set search_path = ${SCHEMA}`,
  `set default_transaction_isolation = 'read committed'`,
  // A machine that vanishes in mid-transaction would otherwise hold its locks until TCP gives up.
  `set idle_in_transaction_session_timeout = '20s'`,
].join(';');

export function connectionTo(url: string): pg.ClientConfig {
  return { connectionString: url, connectionTimeoutMillis: CONNECT_MS, keepAlive: true, application_name: 'mortise' };
}

/** Connects at the first query, and changes nothing. */
export function connectPostgres(url: string): Database {
  const types = new pg.TypeOverrides();
  // Times and counts, all far below 2^53.
  for (const type of [pg.types.builtins.INT8, pg.types.builtins.NUMERIC]) types.setTypeParser(type, Number);
  const pool = new pg.Pool({ ...connectionTo(url), types });
  // A lost connection fails its query, or is replaced if it had none. Unheard, these events would end the process.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  const dialect = new LikeSqlite({
    pool,
    onCreateConnection: async (connection): Promise<void> =>
      void (await connection.executeQuery(CompiledQuery.raw(SESSION))),
  });
  return new Kysely<Tables>({ dialect });
}

/** Opens or creates a store, at the current version. */
export async function openPostgres(url: string): Promise<Database> {
  const database = connectPostgres(url);
  try {
    await migrate(database, createSchema);
    return database;
  } catch (cause) {
    await database.destroy();
    throw new Error(
      `The store at ${withoutPassword(url)} cannot be opened, and was left as it is: ${causeOf(cause)}.`,
      {
        cause,
      },
    );
  }
}

export async function createSchema(transaction: Database): Promise<void> {
  const { rows } = await sql<{ encoding: string; isAbsent: boolean }>`
    select current_setting('server_encoding') as encoding, to_regnamespace(${SCHEMA}) is null as "isAbsent"`.execute(
    transaction,
  );
  if (rows[0]?.encoding !== 'UTF8') throw new Error(`its encoding is ${rows[0]?.encoding}. Create one with UTF8`);
  // "If not exists" would ask for the right to create schemas even when there is no need.
  if (rows[0].isAbsent) await transaction.schema.createSchema(SCHEMA).execute();
  // SQLite's name for the order of bytes, so that a query can ask for it on both.
  await sql`create collation if not exists "binary" from "C"`.execute(transaction);
}

export function withoutPassword(url: string): string {
  const { protocol, host, pathname } = new URL(url);
  return `${protocol}//${host}${pathname}`;
}

/** A name with several addresses fails with an error for each, and no message of its own. */
export function causeOf(cause: unknown): string {
  return messageOf(cause instanceof AggregateError ? cause.errors[0] : cause);
}

/** Gives columns SQLite's meaning: text sorts by its bytes whatever the locale, and an integer has 64 bits. */
class LikeSqlite extends PostgresDialect {
  override createQueryCompiler(): QueryCompiler {
    return new Compiler();
  }
}

class Compiler extends PostgresQueryCompiler {
  protected override visitColumnDefinition(column: ColumnDefinitionNode): void {
    const type = DataTypeNode.is(column.dataType) && column.dataType.dataType;
    super.visitColumnDefinition({
      ...column,
      ...(type === 'text' && { dataType: RawNode.createWithSql('text collate "binary"') }),
      ...(type === 'integer' && { dataType: DataTypeNode.create('bigint') }),
    });
  }

  protected override addParameter(parameter: unknown): void {
    super.addParameter(storable(parameter));
  }
}
