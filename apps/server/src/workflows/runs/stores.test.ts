import path from 'node:path';
import { editWorkflow } from '@mortise/workflows';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../../../../test/mortise-process.ts';
import { describeWith } from '../../../../../test/needs.ts';
import { startPostgres } from '../../../../../test/postgres.ts';
import { randomId } from '../../random-id.ts';
import { inProcessNotifier } from '../../store/notifier.ts';
import { openPostgres } from '../../store/postgres.ts';
import { openSqlite } from '../../store/sqlite.ts';
import { Store } from '../../store/store.ts';
import { editTables } from '../../tables/edit-tables.ts';
import { LOG_TABLE, node, save, until } from '../api/workflows.fixture.ts';
import { openPostgresQueue } from '../engine/postgres-queue.ts';
import { openSqliteQueue } from '../engine/sqlite-queue.ts';
import { QuickJsSandbox } from '../sandbox/sandbox.ts';
import { activate, storedWorkflowHost } from '../stored-host.ts';
import { tableEffect } from './table-effect.ts';
import { startByHand, startDueTicks, startFromPage } from './triggers.ts';
import { WorkflowRunner } from './workflow-runner.ts';

const person = { author: { kind: 'person' } };
const machine = { sandbox: new QuickJsSandbox(), effects: {}, resources: async () => ({}) };
const scratchFile = () => path.join(scratchFolder(), 'scratch.db');

/** What one process of a server has. Each test has a workspace of its own. */
async function open(opening, queue, workspaceId = randomId()) {
  const database = await opening;
  const store = new Store(database, inProcessNotifier(), queue);
  const runner = new WorkflowRunner(store, queue, { machineOf: () => machine, keepDays: 30 });
  let closed: Promise<unknown>;
  const close = () => (closed ??= runner.close().then(() => Promise.all([store.close(), queue.close()])));
  onTestFinished(close);
  const workspace = store.workspace(workspaceId);
  const { tables, workflows, runHistory } = workspace;
  return {
    ...{ database, store, workspace, workspaceId, close },
    async active(name, ...nodes) {
      if ((await tables.schemas()).length === 0)
        await tables.transact(person, (batch) => editTables(batch, [LOG_TABLE]));
      const id = await workflows.create(name);
      await editWorkflow(
        storedWorkflowHost(workspace, machine),
        id,
        nodes.map((fields) => ({ op: 'add', ...fields })),
        person,
      );
      await activate(workspace, machine, id, 1);
      return id;
    },
    reached: (id, status) => until(async () => (await runHistory.summary(id)).status === status),
    rowCount: async () => (await tables.schemas())[0].rowCount,
  };
}

const ASKING = [
  node('start', 'manual', {}, 'before'),
  save('before', { what: 'before' }, 'each'),
  node('each', 'loop', { items: [1] }, { each: 'pause', done: 'after' }),
  node('pause', 'delay', { seconds: 0.05 }, 'ask'),
  node('ask', 'approval', { message: '{{input.text}}' }, { approved: [], rejected: [] }),
  save('after', { what: 'after' }),
];

function contract(connect) {
  test('a run goes through a loop, a delay and an approval with any text, and is pruned once it is old', async () => {
    const { database, store, workspace, active, reached, rowCount } = await connect();
    const text = 'NUL \0 and half an emoji \ud83d';
    const id = await active('Ask', ...ASKING);
    const runId = await startByHand(workspace, id, { input: { text } });
    const asked = await until(async () => (await workspace.approvals.list(10)).approvals[0]);
    expect(asked.message).toBe(text);
    await store.backlog.prune(Date.now() + 1);
    await workspace.approvals.answer(asked.id, { approved: true });
    await reached(runId, 'completed');
    expect((await workspace.runHistory.detail(runId)).nodes[0].output).toEqual({ text });
    expect(await rowCount()).toBe(2);

    await store.backlog.prune(Date.now() - 60_000);
    expect((await workspace.runHistory.list(id, 10)).runs).toHaveLength(1);
    await store.backlog.prune(Date.now() + 1);
    expect((await workspace.runHistory.list(id, 10)).runs).toEqual([]);
    for (const table of ['workflow_checkpoints', 'workflow_nodes', 'workflow_approvals']) {
      expect(await database.selectFrom(table).selectAll().where('run_id', '=', runId).execute()).toEqual([]);
    }
    expect(await workspace.releases.active({ id })).toBeDefined();
  });

  test('a table step that is repeated under its key writes once', async () => {
    const { workspace, active, rowCount } = await connect();
    await active('Any', node('start', 'manual', {}, []));
    const write = (key) =>
      tableEffect(workspace)(
        { verb: 'add', table: 'log', values: { what: 'x' } },
        { key, signal: new AbortController().signal },
      );
    expect([await write('run/a'), await write('run/a'), await write('run/b')]).toEqual([
      { id: '1' },
      { id: '1' },
      { id: '2' },
    ]);
    expect(await rowCount()).toBe(2);
  });

  test('a tick starts one run however many see it, and ticks that were missed start one together', async () => {
    const { store, workspace, active, reached } = await connect();
    const id = await active('Yearly', node('tick', 'schedule', { cron: '0 0 1 1 *', timeZone: 'Asia/Shanghai' }, []));
    const threeYearsOn = Date.now() + 3 * 366 * 86_400_000;
    await Promise.all([1, 2, 3].map(() => startDueTicks(store, threeYearsOn)));
    await startDueTicks(store, threeYearsOn);
    const { runs } = await workspace.runHistory.list(id, 10);
    expect(runs).toMatchObject([{ source: 'schedule' }]);
    await reached(runs[0].id, 'completed');
    expect((await workspace.runHistory.detail(runs[0].id)).nodes[0].output.at).toMatch(/-12-31T16:00:00.000Z$/);

    await workspace.releases.setActive(id);
    await startDueTicks(store, threeYearsOn * 2);
    expect((await workspace.runHistory.list(id, 10)).runs).toHaveLength(1);
  });

  test('a page reaches only an active trigger that names it, even once it is renamed', async () => {
    const { workspace, active } = await connect();
    const [mine, other] = [await workspace.pages.create('Form'), await workspace.pages.create('Other')];
    const id = await active(
      'Greet',
      node('sent', 'page_event', { page: 'Form' }, 'reply'),
      node('reply', 'respond', { body: 'Hi {{input.name}}' }),
    );
    await workspace.pages.rename(mine.id, 'Renamed');
    const submit = ({ id: pageId }) => startFromPage(workspace, { workflow: 'Greet', pageId, input: { name: 'Li' } });
    expect(await submit(mine)).toMatchObject({ body: 'Hi Li' });
    await expect(submit(other)).rejects.toThrow('no trigger for this page');
    await workspace.releases.setActive(id);
    await expect(submit(mine)).rejects.toThrow('not active');
  });
}

describe('on SQLite', () => {
  contract(async () => open(openSqlite(scratchFile()), await openSqliteQueue(scratchFile())));

  test('a queue that is lost is rebuilt from the store, with an answer that it never heard of', async () => {
    const file = scratchFile();
    const first = await open(openSqlite(file), await openSqliteQueue(scratchFile()));
    const runId = await startByHand(first.workspace, await first.active('Ask', ...ASKING), { input: { text: 'Go?' } });
    const asked = await until(async () => (await first.workspace.approvals.list(10)).approvals[0]);
    await first.close();
    const queueless = new Store(await openSqlite(file), inProcessNotifier());
    await queueless.workspace(first.workspaceId).approvals.answer(asked.id, { approved: true });
    await queueless.close();

    const second = await open(openSqlite(file), await openSqliteQueue(scratchFile()), first.workspaceId);
    await second.reached(runId, 'completed');
    expect(await second.rowCount()).toBe(2);
  });
});

describeWith(['postgres'], 'on PostgreSQL', ({ postgres }) => {
  let cluster: Awaited<ReturnType<typeof startPostgres>>;
  beforeAll(async () => {
    cluster = await startPostgres(postgres);
  }, 60_000);
  afterAll(() => cluster?.stop());
  const connect = async (workspaceId) =>
    open(openPostgres(cluster.url), await openPostgresQueue(cluster.url), workspaceId);

  test('two servers start together on a new database, and one finishes what the other began', async () => {
    const [first, second] = await Promise.all([connect('shared'), connect('shared')]);
    const runId = await startByHand(first.workspace, await first.active('Ask', ...ASKING), { input: { text: 'Go?' } });
    const asked = await until(async () => (await second.workspace.approvals.list(10)).approvals[0]);
    await first.close();
    await second.workspace.approvals.answer(asked.id, { approved: true });
    await second.reached(runId, 'completed');
    expect(await second.rowCount()).toBe(2);
  });

  contract(connect);
});
