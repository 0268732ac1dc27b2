import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { describeWith } from '../../../../test/needs.ts';
import { createDatabase, query, startPostgres } from '../../../../test/postgres.ts';
import { joinCluster } from '../cluster/join-cluster.ts';
import { LISTENER, PostgresNotifier } from '../cluster/postgres-notifier.ts';
import { openTables } from '../tables/tables.fixture.ts';
import { openPostgres } from './postgres.ts';
import { storeOn } from './store.fixture.ts';
import { storeContract } from './store-contract.fixture.ts';

describeWith(['postgres'], 'a store on PostgreSQL', ({ postgres }) => {
  let server: Awaited<ReturnType<typeof startPostgres>>;
  let url: string;
  beforeAll(async () => {
    server = await startPostgres(postgres);
    url = await createDatabase(server.url, 'store');
    // These tests kill no server, and the disk is most of the time that a migration takes.
    await query(url, 'alter system set fsync = off');
    await query(url, 'select pg_reload_conf()');
  });
  afterAll(() => server?.stop());
  async function openStore() {
    await query(url, 'drop schema if exists mortise cascade');
    return storeOn(() => openPostgres(url));
  }

  describe('the contract', () => storeContract(openStore));

  test('searches, filters, sorts and sums up tables as SQLite does', async () => {
    const sample = (arbitrary, numRuns) => fc.sample(arbitrary, { seed: 9, numRuns });
    const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 3 });
    const word = fc
      .string({ unit: fc.constantFrom(...'aAbéÉß张😀%_\\"- 1'), minLength: 1, maxLength: 3 })
      .filter((text) => text.trim());
    const [plan, active] = [fc.constantFrom('Free', 'Pro'), fc.boolean()];
    const spend = fc.integer({ min: -9_999_999, max: 9_999_999 }).map((cents) => cents / 100);
    const since = fc.constantFrom('2025-12-31', '2026-01-05', '2026-01-20', '2026-03-01');
    const rows = sample(
      fc.record({ name: word, plan: maybe(plan), spend: maybe(spend), since: maybe(since), active }),
      300,
    );
    const where = fc.record({ plan, active, since }, { requiredKeys: [] });
    const field = fc.constantFrom('name', 'plan', 'spend', 'since', 'active');
    const requests = sample(
      fc.oneof(
        fc.record({ verb: fc.constant('list'), where, search: maybe(word), sort: maybe(field), descending: active }),
        fc.record({
          ...{ verb: fc.constant('summarise'), where, field: fc.constant('spend') },
          measure: fc.constantFrom('count', 'sum', 'average', 'min', 'max'),
          by: maybe(fc.constantFrom('name', 'plan', 'since', 'active')),
        }),
      ),
      150,
    );
    const [expected, actual] = await Promise.all(
      [undefined, openStore].map(async (open) => {
        const { edit, request } = await openTables(open);
        await edit({ op: 'add', rows });
        const answers = await Promise.all(requests.map((asked) => request({ table: 'customers', ...asked })));
        return JSON.parse(JSON.stringify(answers, (key, value) => (key === 'createdAt' ? undefined : value)));
      }),
    );
    expect(actual).toEqual(expected);
  });

  test('one from a newer version is refused, and gets no table', async () => {
    const { database } = await openStore();
    await database.insertInto('schema_versions').values({ version: 999 }).execute();
    const relations = () => query(url, 'select oid, xmin::text from pg_class order by oid');
    const before = await relations();
    const refusal = await joinCluster(url.replace('@', ':hunter2@')).catch(({ message }) => message);
    expect(refusal).toMatch(/^The store at postgres:\/\/127.*newer Mortise.*Upgrade/);
    expect((await relations()).map(({ oid }) => oid)).toEqual(before.map(({ oid }) => oid));
  });

  test('notices cross between processes in order and at any size, and a lost connection is told as a gap', async () => {
    const [sender, receiver] = await Promise.all([PostgresNotifier.open(url), PostgresNotifier.open(url)]);
    onTestFinished(() => Promise.all([sender.close(), receiver.close()]));
    const topic = { workspaceId: 'one', pageId: 'page' };
    const [heard, echoed] = [[], []];
    receiver.subscribe(topic, (notice) => heard.push(notice));
    sender.subscribe(topic, (notice) => echoed.push(notice));
    const notices = ['', '', 'a'.repeat(30_000), '张\0\ud83d'.repeat(50_000)].map((answer) => ({
      type: 'answer',
      answer,
    }));
    for (const notice of notices) sender.publish(topic, notice);
    sender.publish(topic, { type: 'commit', commit: { edits: ['a'.repeat(100_000)] } });
    await expect.poll(() => heard.length).toBe(5);
    expect(heard.splice(0)).toEqual([...notices, { type: 'missed' }]);
    expect(echoed).toHaveLength(5);

    vi.spyOn(console, 'error').mockImplementation(() => {});
    await query(url, `select pg_terminate_backend(pid) from pg_stat_activity where application_name = '${LISTENER}'`);
    await expect.poll(() => [heard[0], echoed[5]]).toEqual([{ type: 'missed' }, { type: 'missed' }]);
    sender.publish(topic, { type: 'deleted' });
    await expect.poll(() => heard).toContainEqual({ type: 'deleted' });
  });
});
