import { type Effects, editWorkflow } from '@mortise/workflows';
import { randomId } from '../../../../apps/server/src/random-id.ts';
import { inProcessNotifier } from '../../../../apps/server/src/store/notifier.ts';
import { openPostgres } from '../../../../apps/server/src/store/postgres.ts';
import { Store } from '../../../../apps/server/src/store/store.ts';
import { openPostgresQueue } from '../../../../apps/server/src/workflows/engine/postgres-queue.ts';
import type { Machine } from '../../../../apps/server/src/workflows/host.ts';
import { startByHand } from '../../../../apps/server/src/workflows/runs/triggers.ts';
import { WorkflowRunner } from '../../../../apps/server/src/workflows/runs/workflow-runner.ts';
import { QuickJsSandbox } from '../../../../apps/server/src/workflows/sandbox/sandbox.ts';
import { activate, storedWorkflowHost } from '../../../../apps/server/src/workflows/stored-host.ts';
import type { OpenContender } from '../contender.ts';

const call = (id: string, n: string, next?: string): object => ({
  id,
  type: 'http',
  settings: { url: 'https://example.com/', body: { n } },
  next,
});
const set = (id: string, n: string, next: string): object => ({ id, type: 'set', settings: { values: { n } }, next });
const NODES = [
  { id: 'start', type: 'manual', next: 'valid' },
  { id: 'valid', type: 'condition', settings: { if: '{{input.n >= 0}}' }, next: { true: 'a', false: [] } },
  call('a', '{{input.n}}', 'doubled'),
  set('doubled', '{{a.body.n * 2}}', 'b'),
  call('b', '{{doubled.n}}', 'picked'),
  set('picked', '{{b.body.n}}', 'c'),
  call('c', '{{picked.n}}', 'shaped'),
  set('shaped', '{{c.body.n}}', 'd'),
  call('d', '{{shaped.n}}', 'e'),
  call('e', '{{d.body.n}}'),
];

/** The server's own store, queue, runner and sandbox. Only the network is left out: an HTTP node calls `effect`. */
export const open: OpenContender = async (url, effect) => {
  const queue = await openPostgresQueue(url);
  const store = new Store(await openPostgres(url), inProcessNotifier(), queue);
  const http: Effects['http'] = async ({ body = '' }) => ({
    status: 200,
    headers: {},
    body: await effect(JSON.parse(body)),
  });
  const machine = {
    sandbox: new QuickJsSandbox(),
    effects: { http },
    resources: async () => ({}),
  } as unknown as Machine;
  const runner = new WorkflowRunner(store, queue, { machineOf: () => machine, keepDays: 30 });
  const workspace = store.workspace(randomId());
  const id = await workspace.workflows.create('Ten');
  const ops = NODES.map((node) => ({ op: 'add', ...node }));
  await editWorkflow(storedWorkflowHost(workspace, machine), id, ops, { author: { kind: 'person' } });
  await activate(workspace, machine, id, 1);

  const waiting = new Map<string, () => void>();
  // The last node's record is written in one transaction with the run's end, and announced after it.
  workspace.workflows.subscribe(id, (news) => {
    if (news.kind === 'run' && news.nodes?.e === 'completed') waiting.get(news.runId)?.();
  });
  return {
    async run(n: number): Promise<void> {
      const runId = await startByHand(workspace, id, { input: { n } });
      await new Promise<void>((resolve) => waiting.set(runId, resolve));
      waiting.delete(runId);
    },
    async close(): Promise<void> {
      await runner.close();
      await Promise.all([store.close(), queue.close()]);
    },
  };
};
