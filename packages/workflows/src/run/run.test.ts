import { expect, test } from 'vitest';
import { builtinNodeTypes, firstJob, releaseWorkflow, runJob } from '../index.ts';
import { call, hostOf, node, run, started } from '../workflows.fixture.ts';

const rescue = node('rescue', 'set', { values: { why: '{{get.error}}' } });

test('a retry waits longer each time, and sends the same key', async () => {
  const keys = [];
  const http = async (_request, { key }) => ({ status: keys.push(key) < 3 ? 503 : 200, body: '' });
  const now = Date.now() + 1e9;
  const outcome = await run(started(call('get', '', undefined, { retries: 5 })), {}, { effects: { http }, now });
  expect([keys, outcome.records[1].tries, outcome.now - now]).toEqual([Array(3).fill('run/get'), 3, 3000]);
});

test('a timeout aborts the effect, and the error port gets the cause', async () => {
  let given: AbortSignal;
  const http = (_request, { signal }) => new Promise(() => (given = signal));
  const workflow = started(call('get', '', { error: 'rescue' }, { timeout: 0.02 }), rescue);
  const { output } = await run(workflow, {}, { effects: { http } });
  expect([output.why, given.aborted]).toEqual([expect.stringContaining('did not finish in 0.02 s'), true]);
});

test("a loop's timeout covers its passes", async () => {
  const each = node('each', 'loop', { items: [1, 2, 3] }, { each: 'nap', done: [] }, { timeout: 90 });
  const { error } = await run(started(each, node('nap', 'delay', { seconds: 60 })));
  expect(error.message).toMatch(/^nap failed: item 1: It did not finish/);
});

test('cancelling is no failure for an error port to catch', async () => {
  const controller = new AbortController();
  const http = () => new Promise(() => controller.abort(new Error('Stop')));
  const workflow = started(call('get', '', { error: 'rescue' }, { retries: 2 }), rescue);
  await expect(run(workflow, {}, { effects: { http }, signal: controller.signal })).rejects.toThrow('Stop');
});

test('a long loop with no effects lets the process hear a cancellation', async () => {
  const each = node('each', 'loop', { items: '{{input}}' }, { each: 'copy', done: [] });
  const workflow = started(each, node('copy', 'set', { values: {} }));
  await expect(run(workflow, Array(100_000).fill(0), { signal: AbortSignal.timeout(5) })).rejects.toThrow('timeout');
});

test('where two paths meet, the node runs once, after both', async () => {
  const step = (id, next = undefined) => node(id, 'set', { values: {} }, next);
  expect((await run(started(step('a', ['d', 'b']), step('d'), step('b', 'c'), step('c', 'd')))).path).toBe(
    'start a b c d',
  );
});

test("a host's own node type runs like ours", async () => {
  const page = {
    ...{ type: 'page_someone', title: 'Page', description: '', group: 'action', output: '{key}' },
    settings: { who: { type: 'text', required: true } },
    run: ({ who }, { effect }) => effect(async (_effects, { key }) => ({ who, key })),
  };
  const nodeTypes = [...builtinNodeTypes, page];
  const { output } = await run(started(node('it', 'page_someone', { who: '{{input}}' })), 'ops', { nodeTypes });
  expect(output).toEqual({ who: 'ops', key: 'run/it' });
});

/** What a loop asks of an engine: the characters that it stores, and the most checkpoints in one job. */
async function costOf(count) {
  const host = hostOf(
    started(
      node('each', 'loop', { items: '{{input.rows}}' }, { each: 'name', done: [] }),
      node('name', 'set', { values: { n: '{{each.item.n}}', of: '{{input.rows.length}}' } }, 'save'),
      node('save', 'table_write', { table: 't', values: { n: '{{name.n}}' } }),
    ),
  );
  const runtime = { ...host, release: await releaseWorkflow(host, 'main') };
  const cost = { characters: 0, steps: 0 };
  async function child(_name, job) {
    let steps = 0;
    const counted = (work) => (name, argument) => {
      cost.steps = Math.max(cost.steps, ++steps);
      return work(name, argument);
    };
    const outcome = await runJob(job, { run: counted((_step, work) => work()), child: counted(child) }, runtime);
    cost.characters += job.length + outcome.length;
    return outcome;
  }
  const rows = Array.from({ length: count }, (_, n) => ({ n: 10_000 + n }));
  await child('', firstJob(runtime, { runId: 'run', input: { rows } }));
  expect(host.done.map(({ values }) => values)).toEqual(rows);
  return cost;
}

test('ten times the items store ten times as much, in jobs that an engine allows', async () => {
  const [small, large] = [await costOf(1_000), await costOf(10_000)];
  expect(large.characters / small.characters).toBeLessThan(10.5);
  expect(large.steps).toBeLessThan(1_000);
});
