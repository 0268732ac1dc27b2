import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { sql } from 'kysely';
import { expect, test, vi } from 'vitest';
import { bareEnd } from '../agent/run-turn.ts';
import { openSqlite } from './sqlite.ts';
import { commitAt, openStore } from './store.fixture.ts';

const eventsOf = async ({ workspace, conversation }) =>
  (await workspace.conversations.events(conversation, 0, 1000)).map(({ event }) => event);

test('commits go to a write-ahead log that is synced to disk', async () => {
  const { database } = await openStore();
  expect((await sql`pragma journal_mode`.execute(database)).rows).toEqual([{ journal_mode: 'wal' }]);
  expect((await sql`pragma synchronous`.execute(database)).rows).toEqual([{ synchronous: 2 }]);
});

test('once closed, a store is all in its one file', async () => {
  const { file, store } = await openStore();
  await store.close();
  copyFileSync(file, `${file}.copy`);
  const copy = await openSqlite(`${file}.copy`);
  expect(await copy.selectFrom('pages').select('name').execute()).toEqual([{ name: 'Pricing' }]);
  await copy.destroy();
});

test('of two writers at one revision, exactly one gets in, with its page', async () => {
  const { workspace, page } = await openStore();
  const write = (css) => workspace.pages.append(page.id, commitAt(1), { ...page.page, css });
  expect(await Promise.all([write('first'), write('second')])).toEqual([true, false]);
  expect(await workspace.pages.read(page.id)).toMatchObject({ revision: 1, document: { css: 'first' } });
  expect(await workspace.pages.commitsAfter(page.id, 0)).toEqual([commitAt(1)]);
});

test('a workspace cannot reach the records of another', async () => {
  const { store, workspace, page, begin } = await openStore();
  const { run } = await begin();
  await workspace.pages.append(page.id, commitAt(1), page.page);
  const { pages, conversations, runs } = store.workspace('two');
  expect((await pages.list(10)).pages).toEqual([]);
  expect(await pages.commitsAfter(page.id, 0)).toEqual([]);
  expect(await pages.append(page.id, commitAt(2), page.page)).toBe(false);
  for (const attempt of [
    () => pages.get(page.id),
    () => pages.rename(page.id, 'Theirs'),
    () => pages.delete(page.id),
    () => conversations.create(page.id),
    () => conversations.get(page.conversationId),
    () => runs.get(run.id),
  ]) {
    await expect(attempt()).rejects.toMatchObject({ code: 'not_found' });
  }
  expect(await workspace.pages.get(page.id)).toMatchObject({ name: 'Pricing', revision: 1 });
});

test('a cursor lists every page once, the last changed first', async () => {
  const { workspace, page } = await openStore();
  for (let count = 0; count < 6; count++) await workspace.pages.create('');
  await workspace.pages.append(page.id, commitAt(1, { at: Date.now() + 1000 }), page.page);
  const ids = [];
  let cursor: string | undefined;
  do {
    const { pages, next } = await workspace.pages.list(3, cursor);
    ids.push(...pages.map(({ id }) => id));
    cursor = next;
  } while (cursor);
  expect(ids[0]).toBe(page.id);
  expect([ids.length, new Set(ids).size]).toEqual([7, 7]);
});

test('a conversation has one run at a time, and takes the next as soon as run_end is stored', async () => {
  const { store, begin } = await openStore();
  const { log } = await begin();
  await expect(begin()).rejects.toMatchObject({ code: 'run_in_progress' });
  log(bareEnd('completed'));
  await store.flush();
  await expect(begin()).resolves.toMatchObject({ run: { afterSeq: 3 } });
});

test('a finished run keeps one row for each stretch of deltas, and awkward text survives', async () => {
  const opened = await openStore();
  const { log } = await opened.begin();
  for (const event of [
    { type: 'reasoning', text: 'Hm' },
    ...['nul \0 ', '\ud83d', '', '\ude00'].map((text) => ({ type: 'text', text })),
    { type: 'reply_start' },
    { type: 'text', text: 'Next' },
    ...['a', 'a', 'b'].map((callId) => ({ type: 'tool_call_delta', callId, fragment: '{' })),
    bareEnd('completed'),
  ]) {
    log(event);
    await opened.store.flush();
  }
  expect((await eventsOf(opened)).slice(2, -1)).toEqual([
    { type: 'reasoning', text: 'Hm' },
    { type: 'text', text: 'nul \0 😀' },
    { type: 'reply_start' },
    { type: 'text', text: 'Next' },
    { type: 'tool_call_delta', callId: 'a', fragment: '{{' },
    { type: 'tool_call_delta', callId: 'b', fragment: '{' },
  ]);
});

test('history is the messages alone, and is read without touching a delta', async () => {
  const { store, database, workspace, conversation, begin } = await openStore();
  const { log } = await begin('Hello');
  log({ type: 'text', text: 'Hi' });
  log({ type: 'message', message: { role: 'assistant', content: 'Hi' } });
  log(bareEnd('completed'));
  await store.flush();
  await database.updateTable('events').set({ body: 'not JSON' }).where('type', '=', 'text').execute();
  const { run } = await begin('Again');
  expect(await workspace.conversations.history(conversation, run.afterSeq)).toEqual([
    { role: 'user', content: 'Hello' },
    { role: 'assistant', content: 'Hi' },
  ]);
});

test('events that could not be written are kept, in order, for the next try', async () => {
  const opened = await openStore();
  const { log } = await opened.begin();
  vi.spyOn(console, 'error').mockImplementation(() => {});
  await sql`pragma query_only = on`.execute(opened.database);
  log({ type: 'text', text: 'one ' });
  await expect(opened.store.flush()).rejects.toThrow(/readonly/);
  log({ type: 'text', text: 'two' });
  await sql`pragma query_only = off`.execute(opened.database);
  log(bareEnd('completed'));
  await opened.store.flush();
  expect((await eventsOf(opened))[2]).toEqual({ type: 'text', text: 'one two' });
});

test("deleting a page removes all that hangs on it, and its run's late events harm no other run", async () => {
  const { store, database, workspace, page, begin } = await openStore();
  const doomed = await begin();
  await workspace.pages.append(page.id, commitAt(1), page.page);
  const other = await workspace.conversations.get((await workspace.pages.create('')).conversationId);
  const survivor = await workspace.runs.begin(other, { role: 'user', content: 'Hello' });
  await workspace.pages.delete(page.id);
  for (const { log } of [doomed, survivor]) log({ type: 'reply_start' });
  await store.flush();
  const counts = {};
  for (const table of ['commits', 'conversations', 'runs', 'events']) {
    counts[table] = (await database.selectFrom(table).selectAll().execute()).length;
  }
  expect(counts).toEqual({ commits: 0, conversations: 1, runs: 1, events: 3 });
});

test('a store from a newer version, or a file that is no store, is refused and left byte for byte', async () => {
  const { file, database } = await openStore();
  await database.insertInto('schema_versions').values({ version: 999 }).execute();
  const copy = `${file}.copy`;
  await sql`vacuum into ${copy}`.execute(database);
  const newer = readFileSync(copy);
  await expect(openSqlite(copy)).rejects.toThrow(/newer Mortise.*Upgrade/);
  expect(readFileSync(copy).equals(newer)).toBe(true);

  writeFileSync(copy, 'A shopping list. '.repeat(100));
  await expect(openSqlite(copy)).rejects.toThrow(/cannot be opened.*not a database/);
  expect(readFileSync(copy, 'utf8')).toBe('A shopping list. '.repeat(100));
});
