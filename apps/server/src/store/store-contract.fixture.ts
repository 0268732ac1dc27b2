import { fullGrants } from '@mortise/pages';
import { expect, onTestFinished, test, vi } from 'vitest';
import { bareEnd } from '../agent/run-turn.ts';
import { endInterruptedRuns } from '../runs/runner.ts';
import { openTables, person } from '../tables/tables.fixture.ts';
import { commitAt, eventsOf } from './store.fixture.ts';

const times = (count, work) => Promise.allSettled(Array.from({ length: count }, (_, index) => work(index)));
const fulfilled = (outcomes) => outcomes.filter(({ status }) => status === 'fulfilled');

/** What a store does on every database. `another` in what `openStore` answers is a second process's view of it. */
export function storeContract(openStore) {
  test('of two writers at one revision, exactly one gets in, with its page', async () => {
    const { workspace, page } = await openStore();
    const write = (css) => workspace.pages.append(page.id, commitAt(1), { ...page.page, css });
    const written = await Promise.all([write('first'), write('second')]);
    expect(written.toSorted()).toEqual([false, true]);
    expect(await workspace.pages.read(page.id)).toMatchObject({
      revision: 1,
      document: { css: written[0] ? 'first' : 'second' },
    });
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

  test('of messages sent at once through two processes one starts a run, and of answers one is taken', async () => {
    const opened = await openStore();
    const stores = [opened.store, await opened.another()];
    const runsOf = (index) => stores[index % 2].workspace('one').runs;
    const begun = await times(8, (index) => runsOf(index).begin(opened.conversation, { role: 'user', content: 'Hi' }));
    expect(begun.map(({ reason }) => reason?.code).toSorted()).toEqual([
      ...Array(7).fill('run_in_progress'),
      undefined,
    ]);

    const { run, log } = fulfilled(begun)[0].value;
    const end = bareEnd('waiting');
    await opened.workspace.runs.keepPause(run, {
      state: {},
      waitingFor: { kind: 'approval', call: { id: 'c' } },
      closing: [],
      end,
    });
    log(end);
    await Promise.all(stores.map((store) => store.flush()));
    expect(fulfilled(await times(8, (index) => runsOf(index).resume(run, 'c', true)))).toHaveLength(1);
    expect((await eventsOf(opened)).map(({ type }) => type)).toEqual(['run_start', 'message', 'run_end', 'run_start']);
  });

  test('a message that races the end of a run gets the numbers after it', async () => {
    const opened = await openStore();
    const { runs } = (await opened.another()).workspace('one');
    const next = () =>
      runs
        .begin(opened.conversation, { role: 'user', content: 'Hi' })
        .catch((error) => (error.code === 'run_in_progress' ? next() : Promise.reject(error)));
    let { log } = await opened.begin();
    for (let round = 0; round < 10; round++) {
      log(bareEnd('completed'));
      // SQLite never yields, so the writer's timer alone would not get a turn.
      [{ log }] = await Promise.all([next(), opened.store.flush(), runs.flush()]);
    }
    const events = await opened.workspace.conversations.events(opened.conversation, 0, 100);
    expect(events.map(({ seq }) => seq)).toEqual(Array.from({ length: 32 }, (_, index) => index + 1));
  });

  test('a run is ended once by the processes that outlive its own, which can then write nothing for it', async () => {
    const opened = await openStore();
    const { store, workspace, page } = opened;
    const { run, log } = await opened.begin();
    await endInterruptedRuns(store);
    expect((await workspace.runs.get(run.id)).status).toBe('running');

    await Promise.all([await opened.another(), await opened.another()].map(endInterruptedRuns));
    log({ type: 'text', text: 'Late' });
    await expect(workspace.pages.append(page.id, commitAt(1, { turn: run.id }), page.page)).rejects.toThrow(
      'has been ended',
    );
    expect((await workspace.pages.read(page.id)).revision).toBe(0);
    expect((await eventsOf(opened)).slice(2)).toMatchObject([{ type: 'run_end', status: 'interrupted' }]);
    expect(await workspace.runs.pendingNotice(run)).toEqual({ type: 'cancel', runId: run.id });
  });

  test('deltas that are only in the journal are read from any point, outlive their process, and leave nothing there', async () => {
    const opened = await openStore();
    const { database, store, conversation } = opened;
    const { log } = await opened.begin();
    const other = await opened.another();
    const now = vi.spyOn(performance, 'now');
    onTestFinished(() => now.mockRestore());
    for (const [second, text] of ['a', 'b', 'c', 'd', 'e'].entries()) {
      now.mockReturnValue(second * 1000);
      log({ type: 'text', text });
      await store.flush();
    }
    const bodies = (table) => database.selectFrom(table).select('body').execute();
    expect(await bodies('delta_journal')).toHaveLength(2);
    for (let seen = 0; seen < 5; seen++) {
      const rest = await other.workspace('one').conversations.events(conversation, 2 + seen, 10);
      expect(rest.map(({ event }) => event.text).join('')).toBe('abcde'.slice(seen));
    }

    await endInterruptedRuns(other);
    expect((await eventsOf(opened)).slice(2)).toMatchObject([{ text: 'abcde' }, { status: 'interrupted' }]);
    expect(await bodies('delta_journal')).toEqual([]);
  });

  test("tokens that two processes count at once add up, each workspace's by themselves", async () => {
    const { store, another } = await openStore();
    const both = [store, await another()];
    const usage = { inputTokens: 2 ** 31, outputTokens: 1, cachedTokens: 0 };
    await Promise.all(
      [0, 1, 2, 3, 4, 5].map((index) => both[index % 2].usage.add(index ? 'one' : 'two', 'agent', usage)),
    );
    await store.usage.setCap('two', 7);
    expect((await store.usage.ofAll()).workspaces).toEqual([
      { id: 'one', tokens: 5 * (2 ** 31 + 1), cap: null },
      { id: 'two', tokens: 2 ** 31 + 1, cap: 7 },
    ]);
    await expect(store.workspace('two').meter.refuseIfSpent()).rejects.toThrow('its 7 tokens');
    await store.workspace('one').meter.refuseIfSpent();
  });

  test('an answer to a form can be found without its notice, until the call moves on', async () => {
    const {
      store,
      workspace: { runs },
      begin,
    } = await openStore();
    const { run, log } = await begin();
    const asking = { type: 'waiting', request: { kind: 'question', call: { id: 'c' } } };
    log(asking);
    await store.flush();
    await runs.passAnswer(run, 'c', 'Blue');
    expect(await runs.pendingNotice(run)).toMatchObject({ type: 'answer', callId: 'c', answer: 'Blue' });
    log(asking);
    await store.flush();
    expect(await runs.pendingNotice(run)).toBeUndefined();
  });

  test('any text can be a name, an id, a message or a search', async () => {
    const {
      workspace: { pages, conversations, runs },
      page,
      conversation,
    } = await openStore();
    const awkward = 'É%_\\ \0 \ud83d';
    expect((await pages.rename(page.id, awkward)).name).toBe('É%_\\ \uFFFD \uFFFD');
    await expect(pages.get(awkward)).rejects.toMatchObject({ code: 'not_found' });
    const { run } = await runs.begin(conversation, { role: 'user', content: awkward }, { title: 'Title' });
    expect((await runs.request(run)).content).toBe(awkward);
    const found = async (search) =>
      (await conversations.list({ pageId: page.id, search, limit: 5 })).conversations.length;
    expect(await Promise.all(['TITLE', 'é%_\\', '\0', 'é_', 't%e'].map(found))).toEqual([1, 1, 1, 0, 0]);
    expect(await conversations.events(conversation, Number.MAX_SAFE_INTEGER, 5)).toEqual([]);
  });

  test('names and cells sort by their bytes, whatever the locale', async () => {
    const { workspace, request, edit } = await openTables(openStore);
    const names = ['B', 'a', 'a b', 'a-c', 'ab', 'z', 'é', '张', '😀'];
    for (const name of names.toReversed()) await workspace.workflows.create(name);
    expect(await workspace.workflows.names()).toEqual(names);

    await edit({
      op: 'create',
      table: 'words',
      fields: [{ name: 'word' }],
      rows: names.toReversed().map((word) => ({ word })),
    });
    const { rows } = await request({ verb: 'list', table: 'words', sort: 'word' });
    expect(rows.map(({ word }) => word)).toEqual(['a', 'a b', 'a-c', 'ab', 'B', 'z', 'é', '张', '😀']);
    const { groups } = await request({ verb: 'summarise', table: 'words', measure: 'count', by: 'word' });
    expect(groups.map(({ key }) => key)).toEqual(names);
    await expect(request({ verb: 'add', table: 'words', values: { word: 'cut \ud83d' } })).rejects.toThrow(
      'half of a character',
    );
  });

  test.each([
    [[0.1, 0.2, 0.3], 0.6],
    [[1000.1, -1000], 0.1],
    [[0.1, 0.2, -0.3], 0],
    [[999_999_999_999_999, 999_999_999_999_998], 1_999_999_999_999_997],
    [Array(1000).fill(19.99), 19_990],
  ])('a sum is that of the decimals: %#', async (amounts, sum) => {
    const { request, edit } = await openTables(openStore);
    await edit({
      op: 'create',
      table: 'sales',
      fields: [{ name: 'amount', type: 'number' }],
      rows: amounts.map((amount) => ({ amount })),
    });
    const figure = async (measure) =>
      (await request({ verb: 'summarise', table: 'sales', measure, field: 'amount' })).groups[0].value;
    expect(await Promise.all(['sum', 'average', 'max'].map(figure))).toEqual([
      sum,
      sum / amounts.length,
      Math.max(...amounts),
    ]);
  });

  test('rows that two processes add at once all get in, each with its own id and commit', async () => {
    const { tables, another, column } = await openTables(openStore);
    const both = [tables, (await another()).workspace('one').tables];
    const add = (index) =>
      both[index % 2].answer(
        { verb: 'add', table: 'customers', values: { name: `No. ${index}` } },
        fullGrants('customers'),
        person,
      );
    expect(fulfilled(await times(30, add))).toHaveLength(30);
    expect(new Set(await column('name')).size).toBe(34);
    expect(await tables.schemas()).toMatchObject([{ rowCount: 34, lastId: 34 }]);
    expect(await tables.log.latest(100)).toHaveLength(31);
  });
}
