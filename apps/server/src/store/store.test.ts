import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { sql } from 'kysely';
import { describe, expect, test, vi } from 'vitest';
import { bareEnd } from '../agent/run-turn.ts';
import { openSqlite } from './sqlite.ts';
import { eventsOf, openStore } from './store.fixture.ts';
import { storeContract } from './store-contract.fixture.ts';

describe('the contract', () => storeContract(openStore));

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
