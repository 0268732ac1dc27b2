import { messageOf } from '@mortise/agent';
import { DatabaseSync } from '@photostructure/sqlite';
import type { Backend } from 'openworkflow/internal';
import { BackendSqlite } from 'openworkflow/sqlite';
import { createPrivateFile } from '../../data-folder/data-folder.ts';
import { libraryMigration } from './migrations.ts';
import { JobQueue } from './queue.ts';
import { RELEASE_HELD } from './statements.ts';

/** For the one process that owns the file. It is apart from the store's, whose open transactions would block it. */
export async function openSqliteQueue(file: string): Promise<JobQueue> {
  await createPrivateFile(file);
  const migrate = await libraryMigration('sqlite');
  const connection = new DatabaseSync(file, { enableForeignKeyConstraints: true });
  try {
    // A power cut may take its last commits. They are made again from the store, which loses none.
    connection.exec('pragma journal_mode = wal; pragma synchronous = normal');
    migrate(connection);
    connection.exec(RELEASE_HELD);
  } catch (cause) {
    connection.close();
    const advice = 'Delete it: it is rebuilt from the store';
    throw new Error(`The workflow queue ${file} cannot be opened: ${messageOf(cause)}. ${advice}.`, { cause });
  }

  const statements = new Map<string, ReturnType<typeof connection.prepare>>();
  const prepare: typeof connection.prepare = (statement) => {
    const prepared = statements.get(statement) ?? connection.prepare(statement);
    statements.set(statement, prepared);
    return prepared;
  };
  const handle = { prepare, exec: connection.exec.bind(connection), close: connection.close.bind(connection) };
  // Its public way in needs node:sqlite, which Node 20 lacks.
  const backend: Backend = Reflect.construct(BackendSqlite, [handle, 'default']);
  return new JobQueue({ backend, query: async (statement) => prepare(statement).all(), aloneSince: Date.now() });
}
