import path from 'node:path';
import type { Peers } from '../cluster/peers.ts';
import { createDataFolder } from '../data-folder/data-folder.ts';
import { lockDataFolder } from '../data-folder/lock.ts';
import { folderSettings, type Settings } from '../data-folder/settings.ts';
import type { JobQueue } from '../workflows/engine/queue.ts';
import { databaseUrlIn } from './database-url.ts';
import { inProcessNotifier } from './notifier.ts';
import { openSqlite, sqliteFileIn } from './sqlite.ts';
import { Store } from './store.ts';

/** The one workspace of a server with no accounts. Claiming the server makes it the operator's. */
export const WORKSPACE = 'local';

/** All that a server keeps. */
export interface Storage {
  store: Store;
  queue: JobQueue;
  settings: Settings;
  /** Absent if no other process can have the store open. */
  peers?: Peers;
  close(): Promise<void>;
}

/** The store of a data folder whose lock this process holds. */
export async function openStore(folder: string): Promise<Store> {
  return new Store(await openSqlite(sqliteFileIn(folder)), inProcessNotifier());
}

/** PostgreSQL if the environment names it, and else the data folder. */
export async function openStorage(folder: string, environment: NodeJS.ProcessEnv): Promise<Storage> {
  const url = databaseUrlIn(environment);
  await createDataFolder(folder);
  if (url) return (await import('../cluster/join-cluster.ts')).joinCluster(url);

  const { openSqliteQueue } = await import('../workflows/engine/sqlite-queue.ts');
  const unlock = await lockDataFolder(folder);
  try {
    const database = await openSqlite(sqliteFileIn(folder));
    const queue = await openSqliteQueue(path.join(folder, 'queue.db'));
    const store = new Store(database, inProcessNotifier(), queue);
    const close = async (): Promise<void> => {
      await store.close();
      await queue.close();
      unlock();
    };
    return { store, queue, settings: folderSettings(folder), close };
  } catch (error) {
    unlock();
    throw error;
  }
}
