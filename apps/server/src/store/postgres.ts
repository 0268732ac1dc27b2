import { Kysely, PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import { migrate } from './migrations.ts';
import type { Database, Tables } from './tables.ts';

/** Opens a store on PostgreSQL, at the current version. */
export async function openPostgres(url: string): Promise<Database> {
  const types = new pg.TypeOverrides();
  // Times and counts, all far below 2^53.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({ connectionString: url, types });
  pool.on('error', (error) => console.error('An idle connection to PostgreSQL was lost.', error));
  const database = new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
  try {
    await database.connection().execute(async (connection) => {
      await sql`select pg_advisory_lock(hashtext('mortise'))`.execute(connection);
      await migrate(connection);
      await sql`select pg_advisory_unlock_all()`.execute(connection);
    });
    return database;
  } catch (error) {
    await database.destroy();
    throw error;
  }
}
