import path from 'node:path';
import { onTestFinished } from 'vitest';
import { scratchFolder } from '../../../../test/mortise-process.ts';
import { inProcessNotifier } from './notifier.ts';
import { openSqlite } from './sqlite.ts';
import { Store } from './store.ts';

/** A real store on SQLite with one page, whose conversation has no run yet. */
export async function openStore(notifier = inProcessNotifier()) {
  const file = path.join(scratchFolder(), 'mortise.db');
  const database = await openSqlite(file);
  return { file, ...(await storeOn(() => database, notifier)) };
}

export async function storeOn(connect, notifier = inProcessNotifier()) {
  const [stores, databases] = [[], new Set()];
  onTestFinished(async () => {
    for (const store of stores) await store.flush();
    for (const database of databases) await database.destroy();
  });
  async function another() {
    const database = await connect();
    databases.add(database);
    stores.push(new Store(database, notifier));
    return stores.at(-1);
  }
  const store = await another();
  const [database] = databases;
  const workspace = store.workspace('one');
  const page = await workspace.pages.create('Pricing');
  const conversation = await workspace.conversations.get(page.conversationId);
  const begin = (content = 'Hello') => workspace.runs.begin(conversation, { role: 'user', content });
  return { database, another, store, workspace, page, conversation, begin };
}

export const eventsOf = async ({ workspace, conversation }) =>
  (await workspace.conversations.events(conversation, 0, 1000)).map(({ event }) => event);

export const commitAt = (revision, rest = {}) => ({ revision, author: { kind: 'person' }, at: 1, edits: [], ...rest });
