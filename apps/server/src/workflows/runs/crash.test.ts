import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { startServer } from '../../../../../test/mortise-process.ts';
import { client } from '../../api/client.fixture.ts';
import { LOG_TABLE, node, save, workflowClient } from '../api/workflows.fixture.ts';

const ROUNDS = Number(process.env.MORTISE_CRASH_ROUNDS || 5);
const ROWS = ['first', 'item a', 'item b', 'after the delay', 'approved', 'last'];

const note = (id, what, next = undefined) => save(id, { what: `{{input.n}} ${what}` }, next);
const NODES = [
  node('start', 'manual', {}, 'first'),
  note('first', 'first', 'each'),
  node('each', 'loop', { items: ['a', 'b'] }, { each: 'item', done: 'fork' }),
  note('item', 'item {{each.item}}'),
  node('fork', 'parallel', {}, ['pause', 'ask']),
  node('pause', 'delay', { seconds: 0.3 }, 'rested'),
  note('rested', 'after the delay', 'both'),
  node('ask', 'approval', { message: '{{input.n}}' }, { approved: 'yes', rejected: [] }),
  note('yes', 'approved', 'both'),
  node('both', 'join', {}, 'last'),
  note('last', 'last'),
];

test(`${ROUNDS} kills at random moments lose no run and no answer, and duplicate no row`, {
  timeout: 90_000 + ROUNDS * 20_000,
}, async () => {
  let server = await startServer();
  let api = workflowClient(client(server));
  await api.ok('POST', '/tables/edits', { ops: [LOG_TABLE] });
  const { route } = await api.active('Soak', ...NODES);
  const [acknowledged, answered, askedAgain] = [[], new Set(), []];
  let count = 0;

  async function start() {
    acknowledged.push((await api.ok('POST', `${route}/runs`, { input: { n: count++ } })).id);
  }
  async function approve(olderThan) {
    for (const { id, askedAt } of (await api.ok('GET', '/approvals')).approvals) {
      if (answered.has(id)) askedAgain.push(id);
      if (Date.now() - askedAt < olderThan) continue;
      await api.ok('POST', `/approvals/${id}`, { approved: true });
      answered.add(id);
    }
  }
  /** A request that the kill cuts off rejects with a TypeError. Any other failure is the server's. */
  async function untilKilled(work) {
    try {
      for (;;) await work().then(() => sleep(Math.random() * 120));
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
    }
  }

  const unfinishedAtKills = [];
  for (let round = 0; round < ROUNDS; round++) {
    await start();
    const load = Promise.all([untilKilled(start), untilKilled(() => approve(150))]);
    await sleep(50 + Math.random() * 700);
    await server.stop('SIGKILL');
    await load;
    unfinishedAtKills.push(acknowledged.length - answered.size);
    server = await startServer({ data: server.data });
    api = workflowClient(client(server));
  }

  let runs = [];
  const settle = async () => {
    await approve(0);
    ({ runs } = await api.ok('GET', `${route}/runs?limit=1000`));
    return runs.filter(({ endedAt }) => endedAt === null);
  };
  await expect.poll(settle, { timeout: 60_000, interval: 100 }).toEqual([]);
  expect(runs.filter(({ status }) => status !== 'completed')).toEqual([]);
  expect(runs.map(({ id }) => id)).toEqual(expect.arrayContaining(acknowledged));
  expect(askedAgain).toEqual([]);
  expect(Math.max(...unfinishedAtKills)).toBeGreaterThan(0);

  // A run whose acknowledgement was cut off may exist too, and must then be as whole as any other.
  const details = [];
  for (const { id } of runs) details.push(await api.read(id));
  const wanted = details.flatMap(({ nodes }) => ROWS.map((what) => `${nodes[0].output.n} ${what}`));
  expect(await api.logged()).toEqual(wanted.sort());
  for (const { nodes } of details)
    expect(nodes.map(({ status }) => status)).toEqual(Array(NODES.length + 1).fill('completed'));
  if (process.env.MORTISE_CRASH_ROUNDS) console.log(`${ROUNDS} kills, ${runs.length} runs, ${wanted.length} rows.`);
});
