import path from 'node:path';
import { messageOf } from '@mortise/agent';
import { DatabaseSync, type DatabaseSyncInstance } from '@photostructure/sqlite';
import { Kysely, type SqliteDatabase, SqliteDialect, type SqliteStatement, sql } from 'kysely';
import { createPrivateFile } from '../data-folder/data-folder.ts';
import { migrate } from './migrations.ts';
import { storable } from './storable.ts';
import type { Database, Tables } from './tables.ts';

const CACHED_STATEMENTS = 200;

export function sqliteFileIn(folder: string): string {
  return path.join(folder, 'mortise.db');
}

/** Changes nothing in a file that exists. */
export async function connectSqlite(file: string): Promise<Database> {
  await createPrivateFile(file);
  const connection = new DatabaseSync(file, { enableForeignKeyConstraints: true, timeout: 5000 });
  return new Kysely<Tables>({ dialect: new SqliteDialect({ database: adapt(connection) }) });
}

/** Opens or creates a store, at the current version. A commit is on disk when its promise resolves. */
export async function openSqlite(file: string): Promise<Database> {
  const database = await connectSqlite(file);
  try {
    await migrate(database);
    // Only now, because the journal mode is written to the file, and a refused store must stay untouched.
    await sql`pragma journal_mode = wal`.execute(database);
    await sql`pragma synchronous = full`.execute(database);
    return database;
  } catch (cause) {
    await database.destroy().catch(() => {});
    throw new Error(`The store ${file} cannot be opened, and was left as it is: ${messageOf(cause)}.`, { cause });
  }
}

/** Kysely expects the interface of better-sqlite3, and this driver has that of `node:sqlite`. */
function adapt(connection: DatabaseSyncInstance): SqliteDatabase {
  const statements = new Map<string, SqliteStatement>();
  return {
    close(): void {
      try {
        // The driver does not fold the log in when it closes, and people copy just the one file.
        connection.exec('pragma wal_checkpoint(truncate)');
      } finally {
        connection.close();
      }
    },
    get inTransaction(): boolean {
      return connection.isTransaction;
    },
    prepare(text: string): SqliteStatement {
      const cached = statements.get(text);
      if (cached) return cached;
      const prepared = connection.prepare(text);
      const statement: SqliteStatement = {
        reader: prepared.columns().length > 0,
        all: (parameters) => prepared.all(...parameters.map(storable)),
        run: (parameters) => prepared.run(...parameters.map(storable)),
        iterate: (parameters) => prepared.iterate(...parameters.map(storable)),
      };
      if (statements.size === CACHED_STATEMENTS) statements.clear();
      statements.set(text, statement);
      return statement;
    },
  };
}
