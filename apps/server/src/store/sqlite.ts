import { messageOf } from '@mortise/agent';
import { DatabaseSync, type DatabaseSyncInstance } from '@photostructure/sqlite';
import { Kysely, type SqliteDatabase, SqliteDialect, type SqliteStatement } from 'kysely';
import { createPrivateFile } from '../data-folder/data-folder.ts';
import { migrate } from './migrations.ts';
import type { Database, Tables } from './tables.ts';

const CACHED_STATEMENTS = 200;

/** Opens or creates a store, at the current version. A commit is on disk when its promise resolves. */
export async function openSqlite(file: string): Promise<Database> {
  await createPrivateFile(file);
  const connection = new DatabaseSync(file, { enableForeignKeyConstraints: true, timeout: 5000 });
  const database = new Kysely<Tables>({ dialect: new SqliteDialect({ database: adapt(connection) }) });
  try {
    await migrate(database);
    // Only now, because the journal mode is written to the file, and a refused store must stay untouched.
    connection.exec('pragma journal_mode = wal; pragma synchronous = full');
    return database;
  } catch (cause) {
    connection.close();
    throw new Error(`The store ${file} cannot be opened, and was left as it is: ${messageOf(cause)}.`, { cause });
  }
}

/** Kysely expects the interface of better-sqlite3, and this driver has that of `node:sqlite`. */
function adapt(connection: DatabaseSyncInstance): SqliteDatabase {
  const statements = new Map<string, SqliteStatement>();
  return {
    close(): void {
      // The driver does not fold the log in when it closes, and people copy just the one file.
      connection.exec('pragma wal_checkpoint(truncate)');
      connection.close();
    },
    get inTransaction(): boolean {
      return connection.isTransaction;
    },
    prepare(sql: string): SqliteStatement {
      const cached = statements.get(sql);
      if (cached) return cached;
      const prepared = connection.prepare(sql);
      const statement: SqliteStatement = {
        reader: prepared.columns().length > 0,
        all: (parameters) => prepared.all(...parameters),
        run: (parameters) => prepared.run(...parameters),
        iterate: (parameters) => prepared.iterate(...parameters),
      };
      if (statements.size === CACHED_STATEMENTS) statements.clear();
      statements.set(sql, statement);
      return statement;
    },
  };
}
