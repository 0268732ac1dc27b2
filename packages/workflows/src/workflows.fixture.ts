import { MemoryStore } from '@mortise/agent/documents';
import { afterAll } from 'vitest';
import { QuickJsSandbox } from '../../../apps/server/src/workflows/sandbox/sandbox.ts';
import { builtinNodeTypes, releaseWorkflow, runInMemory } from './index.ts';

export const sandbox = new QuickJsSandbox({ workers: 1 });
afterAll(() => sandbox.close());

/** `next` is a map of ports, or what follows `out`. One id stands for a list of it. */
export function node(id, type, settings = undefined, next = undefined, more = {}) {
  const ports = typeof next === 'string' || Array.isArray(next) ? { out: next } : next;
  const wires = ports && Object.fromEntries(Object.entries(ports).map(([port, to]) => [port, [to].flat()]));
  return { id, type, ...(settings && { settings }), ...(wires && { next: wires }), ...more };
}

/** The nodes, with a manual trigger that leads to the first. */
export const started = (...nodes) => ({ nodes: [node('start', 'manual', undefined, nodes[0].id), ...nodes] });

export const call = (id, path, next = undefined, more = {}) =>
  node(id, 'http', { url: `https://api.test/${path}` }, next, more);

export const EXPENSES = started(
  node('big', 'condition', { if: '{{input.amount > 1000}}' }, { true: 'ask', false: 'save' }),
  node('ask', 'approval', { message: 'Pay {{input.amount}}?' }, { approved: 'save', rejected: [] }),
  node('save', 'table_write', { table: 'expenses', values: { amount: '{{input.amount}}' } }, 'notify'),
  node('notify', 'http', { url: 'https://api.test/paid', body: { id: '{{save.id}}' } }),
);

/** A host whose workflow is `main`, and whose effects are noted in `done`. */
export function hostOf(main, { others = {}, effects = {}, ...rest } = {}) {
  const done = [];
  const noting =
    (kind, result) =>
    async (request, { key }) => {
      done.push({ kind, key, ...request });
      return result;
    };
  return Object.assign(new MemoryStore({ main, ...others }), {
    nodeTypes: builtinNodeTypes,
    sandbox,
    done,
    effects: {
      http: noting('http', { status: 200, headers: {}, body: { ok: true } }),
      tables: noting('tables', { id: 'r1' }),
      approvals: noting('approvals', undefined),
      respond: noting('respond', undefined),
      ...effects,
    },
    ...rest,
  });
}

/** Runs a workflow in memory, with its effects. `path` has the ids of the nodes in the order in which they ended. */
export async function run(workflow, input = undefined, { answer, trigger, now, signal, ...options } = {}) {
  const host = hostOf(workflow, options);
  const records = [];
  const { nodeTypes, effects, done } = host;
  const release = await releaseWorkflow(host, 'main');
  const runtime = { release, nodeTypes, sandbox, effects, signal, onNode: (record) => records.push(record) };
  const outcome = await runInMemory(runtime, { runId: 'run', input, trigger, now }, { answer });
  return { ...outcome, records, done, path: records.map((record) => record.node).join(' ') };
}
