import { offer } from '@mortise/agent/documents';
import type { WorkflowHost } from '../host/workflow-host.ts';
import { type NodeRecord, planFor, type Runtime } from '../run/job.ts';
import { runInMemory } from '../run/memory-engine.ts';
import { releaseWorkflow } from '../validate/release.ts';
import type { RunLog } from './run-log.ts';

export interface TestRequest {
  trigger?: string;
  input?: unknown;
  mocks?: Record<string, unknown>;
  /** Effects are real, provided that the draft is at this revision: the one that a person approved. */
  liveRevision?: number;
  signal?: AbortSignal;
}

/** Loops inside loops could otherwise hold the process for hours. */
const MOST_NODES = 200_000;
const KEPT_PASSES = 2;

/** Runs the draft in memory. Delays are skipped, and nobody is asked for approval. */
export async function testWorkflow(host: WorkflowHost, id: string, request: TestRequest = {}): Promise<RunLog> {
  const { trigger, input, mocks = {}, liveRevision, signal } = request;
  const { nodeTypes, sandbox, effects = {} } = host;
  if (!sandbox) throw new Error('This host cannot run workflows. Give it a sandbox.');
  const dry = liveRevision === undefined;
  const release = await releaseWorkflow(host, id, dry ? 'running' : 'activation');
  const revision = release.workflows[id]?.revision ?? 0;
  if (!dry && revision !== liveRevision) throw new Error(`The workflow is now at revision ${revision}. Read it again.`);

  const { records, onNode } = recorder();
  const runtime: Runtime = { release, nodeTypes, sandbox, effects, signal, mocks, dry, onNode };
  requireMocks(runtime);
  const runId = `test-${Math.random().toString(36).slice(2, 12)}`;
  return { id: runId, workflow: id, revision, records, outcome: await runInMemory(runtime, { runId, trigger, input }) };
}

/** A mock with a slip in its name would let the real node run, and a real effect must not follow a made-up approval. */
function requireMocks(runtime: Runtime): void {
  const { release, mocks = {}, dry } = runtime;
  const nodes = Object.keys(release.workflows).flatMap((workflow) =>
    Array.from(planFor(runtime, workflow).nodes, ([id, { type }]) => ({
      name: workflow === release.main ? id : `${workflow}.${id}`,
      type,
    })),
  );
  const names = nodes.map(({ name }) => name);
  const stray = Object.keys(mocks).find((name) => !names.includes(name));
  if (stray !== undefined) throw new Error(`There is no node "${stray}" to mock. ${offer(stray, names)}`);
  const asking = nodes.find(({ name, type }) => !dry && type.asksPerson && !Object.hasOwn(mocks, name));
  if (asking) throw new Error(`A test cannot wait for a person. Give the answer of "${asking.name}" in mocks.`);
}

/** Keeps the first passes of a node through each of its ports. */
function recorder(): { records: NodeRecord[]; onNode(record: NodeRecord): void } {
  const records: NodeRecord[] = [];
  const passes = new Map<string, number>();
  let total = 0;
  return {
    records,
    onNode(record: NodeRecord): void {
      if (++total > MOST_NODES) throw new Error(`A test stops after ${MOST_NODES} nodes. Use a smaller input.`);
      const kind = `${record.workflow} ${record.node} ${record.port}`;
      const count = (passes.get(kind) ?? 0) + 1;
      passes.set(kind, count);
      if (count <= KEPT_PASSES) records.push(record);
    },
  };
}
