import type { Storage } from '../store/open-store.ts';
import { openPostgres } from '../store/postgres.ts';
import { Store } from '../store/store.ts';
import { openPostgresQueue } from '../workflows/engine/postgres-queue.ts';
import { Peers } from './peers.ts';
import { PostgresNotifier } from './postgres-notifier.ts';
import { storedSettings } from './stored-settings.ts';

/** Opens a store on PostgreSQL, as one of any number of processes. */
export async function joinCluster(url: string): Promise<Required<Storage>> {
  // First, so that a store that is refused gets no queue.
  const database = await openPostgres(url);
  const queue = await openPostgresQueue(url);
  const notifier = await PostgresNotifier.open(url);
  const store = new Store(database, notifier, queue);
  // A process may die between a commit and its notice.
  const peers = await Peers.join(url, store.processId, () => notifier.recheck());
  return {
    store,
    queue,
    peers,
    settings: storedSettings(() => database),
    async close(): Promise<void> {
      await store.close().finally(() => Promise.all([peers.leave(), notifier.close(), queue.close()]));
    },
  };
}
