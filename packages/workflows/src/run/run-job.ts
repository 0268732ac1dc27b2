import { own } from '@mortise/agent/documents';
import { ERROR_PORT } from '../document/workflow.ts';
import type { Region } from '../graph/plan.ts';
import { itemsPerJob, runChunks } from './child-jobs.ts';
import type { Frame } from './frame.ts';
import { type Job, type Outcome, planFor, type Runtime, type Task } from './job.ts';
import { Interruption, Journal } from './journal.ts';
import { PassResults } from './pass-results.ts';
import { runNode } from './run-node.ts';
import type { Steps } from './steps.ts';

type Ending = Omit<Outcome, 'now'>;

/**
 * The body of an engine's one workflow: from the text of a `Job` to the text of its `Outcome`. A node's failure is an
 * outcome. It rejects only with what `steps` rejected with, or because the run was cancelled.
 */
export async function runJob(text: string, steps: Steps, runtime: Runtime): Promise<string> {
  const job: Job = JSON.parse(text);
  const journal = new Journal(steps, job.now, runtime.signal);
  const values = new Map(Object.entries(job.values));
  const plan = planFor(runtime, job.workflow);
  try {
    const ending = await runTask({ runtime, journal, job, plan, key: job.key, values, reached: new Set() });
    return JSON.stringify({ ...ending, now: journal.now } satisfies Outcome);
  } catch (error) {
    throw error instanceof Interruption ? error.cause : error;
  }
}

async function runTask(frame: Frame): Promise<Ending> {
  const { task } = frame.job;
  switch (task.kind) {
    case 'start':
      return walk(frame, { ...frame.plan.main, entries: [task.trigger] });
    case 'branch': {
      const branch = innerRegion(frame, task.fork, task.index);
      const { error, response } = await walk(frame, branch);
      const made = [...frame.values].filter(([name]) => !Object.hasOwn(frame.job.values, name));
      const exits = [...frame.reached].filter((id) => frame.plan.nodes.get(id)?.region !== branch);
      return { error, response, values: Object.fromEntries(made), exits };
    }
    case 'items':
      return runItems(frame, task);
  }
}

/** Runs, in order, each node of the region that a wire leads to. */
async function walk(frame: Frame, { entries, nodes }: Region): Promise<Ending> {
  for (const id of entries) frame.reached.add(id);
  let output: unknown = null;
  for (const planned of nodes) {
    const { id, next } = planned.node;
    if (!frame.reached.has(id)) continue;
    const record = await runNode(frame, planned);
    frame.runtime.onNode?.(record);
    if (record.error !== undefined && !next?.[ERROR_PORT]) {
      return { error: { node: id, message: record.error }, response: frame.response };
    }
    output = record.error === undefined ? record.output : { error: record.error };
    frame.values.set(id, output);
    const hasRunBranches = planned.type.structure === 'fork' && record.port !== ERROR_PORT;
    if (!hasRunBranches) for (const to of own(next, record.port) ?? []) frame.reached.add(to);
  }
  return { output, response: frame.response };
}

async function runItems(frame: Frame, task: Task & { kind: 'items' }): Promise<Ending> {
  const body = innerRegion(frame, task.loop, 0);
  if (task.items.length > itemsPerJob(body)) return runChunks(frame, task, itemsPerJob(body));
  const results = new PassResults();
  let response: Ending['response'];
  for (const [position, item] of task.items.entries()) {
    const index = task.offset + position;
    const values = new Map(frame.values).set(task.loop, { item, index });
    const pass = await walk({ ...frame, key: `${frame.key}[${index}]`, values, reached: new Set() }, body);
    response ??= pass.response;
    if (pass.error) return { error: { ...pass.error, message: `item ${index}: ${pass.error.message}` }, response };
    results.add([pass.output]);
  }
  return { output: results.kept, response };
}

function innerRegion({ plan }: Frame, owner: string, index: number): Region {
  return plan.nodes.get(owner)?.inner[index] ?? { entries: [], nodes: [] };
}
