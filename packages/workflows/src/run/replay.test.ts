import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { firstJob, releaseWorkflow, runJob } from '../index.ts';
import { call, hostOf, node, started } from '../workflows.fixture.ts';

const { block } = fc.letrec((tie) => ({
  part: fc.oneof(
    { maxDepth: 3, depthIdentifier: 'graph' },
    fc.constantFrom('http', 'flaky', 'failing', 'chance', 'clock', 'delay', 'approval', 'sub').map((kind) => [kind]),
    fc.tuple(fc.constantFrom('condition', 'loop', 'parallel'), tie('block'), tie('block')),
  ),
  block: fc.array(tie('part'), { minLength: 1, maxLength: 3, depthIdentifier: 'graph' }),
}));

function workflowOf(parts) {
  const nodes = [];
  let count = 0;
  const chain = (list, then) => list.reduceRight((next, part) => place(part, `n${++count}`, next), then);
  function place([kind, left, right], id, next) {
    const make = {
      http: () => [call(id, 'ok', next)],
      flaky: () => [call(id, 'flaky', next, { retries: 1 })],
      failing: () => [call(id, 'failing', { error: next })],
      chance: () => [call(id, '{{Math.random()}}', next)],
      clock: () => [node(id, 'code', { code: 'return [Date.now(), new Date()]' }, next)],
      delay: () => [node(id, 'delay', { seconds: 5 }, next)],
      approval: () => [node(id, 'approval', { message: '?' }, { approved: next, rejected: [] })],
      sub: () => [node(id, 'sub_workflow', { workflow: 'sub' }, next)],
      condition: () => [
        node(
          id,
          'condition',
          { if: '{{Math.random() < 0.5}}' },
          { true: chain(left, next), false: chain(right, next) },
        ),
      ],
      loop: () => [node(id, 'loop', { items: [1, 2] }, { each: chain(left, []), done: next })],
      parallel: () => [
        node(id, 'parallel', undefined, [chain(left, `${id}j`), chain(right, `${id}j`)]),
        node(`${id}j`, 'join', undefined, next),
      ],
    };
    nodes.unshift(...make[kind]());
    return id;
  }
  chain(parts, []);
  return started(...nodes);
}

const SUSPENDED = new Error('Suspended');

/** Runs on an engine that stores each step, and after any for which `suspends` says so starts the job again. */
async function runDurably(workflow, suspends) {
  const requests = [];
  async function http({ url }, { key }) {
    const request = `${key} ${url.join('')}`;
    const fails = request.endsWith('failing') || (request.endsWith('flaky') && !requests.includes(request));
    requests.push(request);
    return { status: fails ? 500 : 200, body: '' };
  }
  const others = { sub: started(node('nap', 'delay', { seconds: 1 }, 'get'), call('get', 'ok')) };
  const host = hostOf(workflow, { others, effects: { http } });
  const records = new Map();
  function onNode(record) {
    expect(record).toEqual(records.get(record.key) ?? record);
    records.set(record.key, record);
  }
  const runtime = { ...host, onNode, release: await releaseWorkflow(host, 'main') };
  let replays = 0;

  async function execute(job) {
    const stored = new Map();
    for (; ; replays++) {
      const names = new Set();
      async function step(name, asked, work) {
        expect(names.has(name)).toBe(false);
        names.add(name);
        if (!stored.has(name)) {
          stored.set(name, { asked, result: await work() });
          if (suspends()) throw SUSPENDED;
        }
        expect(asked).toEqual(stored.get(name).asked);
        return stored.get(name).result;
      }
      const steps = {
        run: (name, work) => step(name, 'run', work),
        sleep: (name, ms) => step(name, ms, () => {}),
        wait: (name, key, ms) => step(name, [key, ms], () => '{"approved":true}'),
        child: (name, text) => step(name, text, () => execute(text)),
      };
      try {
        return await runJob(job, steps, runtime);
      } catch (error) {
        if (error !== SUSPENDED) throw error;
      }
    }
  }

  const { error } = JSON.parse(await execute(firstJob(runtime, { runId: 'run' })));
  const ports = Array.from(records.values(), ({ key, port, tries }) => `${key} ${port} ${tries}`);
  const asked = host.done.map(({ key }) => key);
  return { replays, result: { error, requests: requests.sort(), asked: asked.sort(), ports: ports.sort() } };
}

test('however often it is suspended, a run takes the same path, sees the same values and repeats no effect', async () => {
  let clock = 0;
  const now = vi.spyOn(Date, 'now').mockImplementation(() => (clock += 7));
  onTestFinished(() => now.mockRestore());
  let replays = 0;
  const property = fc.asyncProperty(block, fc.infiniteStream(fc.boolean()), async (parts, choices) => {
    const workflow = workflowOf(parts);
    const straight = await runDurably(workflow, () => false);
    const suspended = await runDurably(workflow, () => choices.next().value);
    expect(straight.result.error).toBeUndefined();
    expect(suspended.result).toEqual(straight.result);
    replays += suspended.replays;
  });
  await fc.assert(property, { seed: 6, numRuns: 40 });
  expect(replays).toBeGreaterThan(100);
});
