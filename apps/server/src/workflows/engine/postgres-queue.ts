import { BackendPostgres } from 'openworkflow/postgres';
import postgres from 'postgres';
import { libraryMigration } from './migrations.ts';
import { JobQueue } from './queue.ts';

const SCHEMA = 'mortise_queue';

/** For any number of processes. The jobs of one that dies go to another when their leases run out. */
export async function openPostgresQueue(url: string): Promise<JobQueue> {
  const onnotice = (): void => {};
  const migrate = await libraryMigration('postgres');
  const alone = postgres(url, { max: 1, onnotice });
  try {
    // Processes that start together would otherwise migrate together. The lock ends with the connection.
    await alone`select pg_advisory_lock(hashtext(${SCHEMA}))`;
    await migrate(alone, SCHEMA);
  } finally {
    await alone.end();
  }
  const pool = postgres(url, {
    onnotice,
    transform: { column: { from: postgres.toCamel } },
    // A crash of the database may take the queue's last commits. They are made again from the store, which loses none.
    connection: { search_path: SCHEMA, synchronous_commit: 'off' },
  });
  return new JobQueue({
    backend: BackendPostgres.fromPool(pool, { schema: SCHEMA }),
    query: (statement) => pool.unsafe(statement),
  });
}
