// The interpreter and the sandbox on a long loop, in memory, and the validator on a long workflow.
import path from 'node:path';
import { MemoryStore } from '@mortise/agent/documents';
import {
  builtinNodeTypes,
  releaseWorkflow,
  runInMemory,
  type Sandbox,
  validateWorkflow,
  type Workflow,
  type WorkflowNode,
  type WorkflowOperation,
} from '@mortise/workflows';
import { runnerImport } from 'vite';
import { median } from '../median.js';

const ROUNDS = 3;

const BODIES: Record<string, Omit<WorkflowNode, 'id'>> = {
  'a plain path': { type: 'set', settings: { values: { n: '{{each.item.n}}' } } },
  'a table write': { type: 'table_write', settings: { table: 't', values: { n: '{{each.item.n}}' } } },
  'an expression': { type: 'set', settings: { values: { n: '{{input.rows[each.index].n / input.rows.length}}' } } },
};

// The server is built as one bundle, which exports nothing.
const source = path.join(import.meta.dirname, '../../../apps/server/src/workflows/sandbox/sandbox.ts');
const { module } = await runnerImport<{ QuickJsSandbox: new () => Sandbox }>(source);
const sandbox = new module.QuickJsSandbox();
const nodeTypes = builtinNodeTypes;

async function time(work: () => Promise<void>): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return Math.round(median(times));
}

async function timeLoop(body: Omit<WorkflowNode, 'id'>, count: number): Promise<number> {
  const nodes: WorkflowNode[] = [
    { id: 'start', type: 'manual', next: { out: ['each'] } },
    { id: 'each', type: 'loop', settings: { items: '{{input.rows}}' }, next: { each: ['body'], done: [] } },
    { id: 'body', ...body },
  ];
  const store = Object.assign(new MemoryStore<Workflow, WorkflowOperation>({ main: { nodes } }), { nodeTypes });
  const release = await releaseWorkflow(store, 'main');
  const runtime = { release, nodeTypes, sandbox, effects: { tables: async () => ({ id: '1' }) } };
  const input = { rows: Array.from({ length: count }, (_, n) => ({ n, name: `Customer ${n}` })) };
  return time(async () => {
    const { error } = await runInMemory(runtime, { runId: 'run', input });
    if (error) throw new Error(error.message);
  });
}

async function validateChain(count: number): Promise<void> {
  const nodes = Array.from({ length: count }, (_, n): WorkflowNode => {
    const next = { out: n + 1 < count ? [`n${n + 1}`] : [] };
    const settings = { values: { n: `{{n${n - 1}.n + 1}}` } };
    return n === 0 ? { id: 'n0', type: 'manual', next } : { id: `n${n}`, type: 'set', settings, next };
  });
  const [problem] = await validateWorkflow({ nodes }, { nodeTypes });
  if (problem) throw new Error(problem.message);
}

const rows: Record<string, object> = {};
for (const [name, body] of Object.entries(BODIES)) {
  rows[name] = { '1,000 items, ms': await timeLoop(body, 1_000), '10,000 items, ms': await timeLoop(body, 10_000) };
}
console.table(rows);
for (const count of [100, 1_000])
  console.log(`Validating ${count} nodes: ${await time(() => validateChain(count))} ms`);
