import type { NodeContext } from '../definition/node-type.ts';
import { limits } from '../document/workflow.ts';
import { select } from '../expressions/values.ts';
import { codeOf } from '../graph/compile-node.ts';
import { nodesWithin, type Plan, type Region, stepsOf } from '../graph/plan.ts';
import { callerTrigger } from '../validate/release.ts';
import type { Frame } from './frame.ts';
import { type Job, type Outcome, planFor, type Task } from './job.ts';
import { PassResults } from './pass-results.ts';
import type { Try } from './try.ts';

/** A job that is replayed repeats its passes, so even those that need no checkpoint are kept to this many. */
const MOST_ITEMS = 250;
const MOST_CHUNKS = 100;

export function itemsPerJob(body: Region): number {
  return Math.max(1, Math.min(MOST_ITEMS, Math.floor(limits.steps / stepsOf(body))));
}

/** Hands a list that is too long for one job to others, one after another. They may divide it again. */
export async function runChunks(
  frame: Frame,
  task: Task & { kind: 'items' },
  fits: number,
): Promise<Omit<Outcome, 'now'>> {
  let size = fits;
  while (size * MOST_CHUNKS < task.items.length) size *= MOST_CHUNKS;
  const results = new PassResults();
  let response: Outcome['response'];
  for (let start = 0; start < task.items.length; start += size) {
    const chunk = { ...task, offset: task.offset + start, items: task.items.slice(start, start + size) };
    const [outcome] = await frame.journal.children(`items from ${chunk.offset}`, [{ ...frame.job, task: chunk }]);
    response ??= outcome?.response;
    if (outcome?.error) return { error: outcome.error, response };
    results.add(outcome?.output as unknown[] | null);
  }
  return { output: results.kept, response };
}

function readsResults({ nodes }: Plan, loop: string): boolean {
  const references = [...nodes.values()].flatMap(codeOf).flatMap((code) => code.references);
  return references.some(({ name, steps }) => name === loop && steps[0] !== 'item' && steps[0] !== 'index');
}

/** The parts of a node's context that run other nodes. Each is a job of its own, with its own checkpoints. */
export function childJobs(attempt: Try): Pick<NodeContext, 'forEach' | 'runBranches' | 'runWorkflow'> {
  const { frame, planned, key, deadline } = attempt;
  const { id } = planned.node;
  const { workflow, called } = frame.job;

  const jobFor = (region: Region, task: Task): Omit<Job, 'now'> => {
    const references = nodesWithin(region)
      .flatMap(codeOf)
      .flatMap((code) => code.references);
    return { workflow, task, key, deadline, called, values: select(references, frame.values) };
  };
  const runAll = async (jobs: Omit<Job, 'now'>[]): Promise<Outcome[]> => {
    const outcomes = await frame.journal.children(attempt.nextStep(), jobs);
    if (jobs[0]?.task.kind !== 'start') frame.response ??= outcomes.find(({ response }) => response)?.response;
    const error = outcomes.find((outcome) => outcome.error)?.error;
    if (error) throw new Error(`${error.node} failed: ${error.message}`);
    return outcomes;
  };

  return {
    async forEach(items) {
      const [body] = planned.inner;
      if (!body || items.length === 0) return [];
      const [outcome] = await runAll([jobFor(body, { kind: 'items', loop: id, offset: 0, items })]);
      const results = outcome?.output as unknown[] | null;
      if (results || !readsResults(frame.plan, id)) return results;
      throw new Error(`Its results are over ${limits.length / 1e6} MB. End its body with a set node that keeps less.`);
    },
    async runBranches() {
      const jobs = planned.inner.map((branch, index) => jobFor(branch, { kind: 'branch', fork: id, index }));
      for (const { values = {}, exits = [] } of await runAll(jobs)) {
        for (const [name, value] of Object.entries(values)) frame.values.set(name, value);
        for (const exit of exits) frame.reached.add(exit);
      }
    },
    async runWorkflow(name, input) {
      const trigger = callerTrigger(planFor(frame.runtime, name).nodes.values()) ?? '';
      const task = { kind: 'start', trigger } as const;
      const [outcome] = await runAll([{ workflow: name, task, key, deadline, called: true, values: { input } }]);
      return outcome?.response ? outcome.response.body : outcome?.output;
    },
  };
}
