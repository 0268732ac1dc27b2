// SQLite has one connection, so its transactions take turns. These say which must do so on PostgreSQL too.
import { PostgresAdapter, sql } from 'kysely';
import type { Database } from './tables.ts';

type Work<Result> = (transaction: Database) => Promise<Result>;

const DEADLOCK = '40P01';
const MOST_TRIES = 3;

export function isPostgres(database: Database): boolean {
  return database.getExecutor().adapter instanceof PostgresAdapter;
}

/** `work` may run again: of two transactions that wait for each other, PostgreSQL ends one. */
export async function inTransaction<Result>(database: Database, work: Work<Result>): Promise<Result> {
  for (let tries = 1; ; tries++) {
    try {
      return await database.transaction().execute(work);
    } catch (error) {
      if ((error as { code?: unknown }).code !== DEADLOCK || tries === MOST_TRIES) throw error;
    }
  }
}

/** Transactions under one name take turns, in all processes. */
export function inTurn<Result>(database: Database, name: string, work: Work<Result>): Promise<Result> {
  return inTransaction(database, async (transaction) => {
    if (isPostgres(database))
      await sql`select pg_advisory_xact_lock(hashtextextended(${name}, 0))`.execute(transaction);
    return work(transaction);
  });
}

/** Reads the store as it was at one moment, and keeps no writer of another process waiting. */
export function inSnapshot<Result>(database: Database, work: Work<Result>): Promise<Result> {
  return database.transaction().setIsolationLevel('repeatable read').setAccessMode('read only').execute(work);
}
