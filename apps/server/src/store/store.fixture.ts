import path from 'node:path';
import { onTestFinished } from 'vitest';
import { scratchFolder } from '../../../../test/mortise-process.ts';
import { inProcessNotifier } from './notifier.ts';
import { openSqlite } from './sqlite.ts';
import { Store } from './store.ts';

/** A real store with one page, whose conversation has no run yet. */
export async function openStore(notifier = inProcessNotifier()) {
  const file = path.join(scratchFolder(), 'mortise.db');
  const database = await openSqlite(file);
  const store = new Store(database, notifier);
  onTestFinished(() => store.close());
  const workspace = store.workspace('one');
  const page = await workspace.pages.create('Pricing');
  const conversation = await workspace.conversations.get(page.conversationId);
  const begin = (content = 'Hello') => workspace.runs.begin(conversation, { role: 'user', content });
  return { file, database, store, workspace, page, conversation, begin };
}

export const commitAt = (revision, rest = {}) => ({ revision, author: { kind: 'person' }, at: 1, edits: [], ...rest });
