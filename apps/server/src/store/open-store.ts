import path from 'node:path';
import type { JobQueue } from '../workflows/engine/queue.ts';
import { inProcessNotifier } from './notifier.ts';
import { openSqlite } from './sqlite.ts';
import { Store } from './store.ts';

/** With no accounts, there is one workspace. */
export const WORKSPACE = 'local';

/** The store of a data folder whose lock this process holds. */
export async function openStore(folder: string, queue?: JobQueue): Promise<Store> {
  return new Store(await openSqlite(path.join(folder, 'mortise.db')), inProcessNotifier(), queue);
}
