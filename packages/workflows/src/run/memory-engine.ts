import { firstJob, type Outcome, type RunStart, type Runtime } from './job.ts';
import { runJob } from './run-job.ts';
import type { Steps } from './steps.ts';

export interface MemoryOptions {
  /** What a node that waits under this key is sent. By default nothing, so it times out. */
  answer?(key: string): Promise<unknown>;
}

const LONGEST_STRETCH_MS = 20;

/** Runs a workflow to its end in this process. Nothing is stored, and time that it would sleep is skipped. */
export async function runInMemory(runtime: Runtime, start: RunStart, { answer }: MemoryOptions = {}): Promise<Outcome> {
  let yieldedAt = Date.now();
  const steps: Steps = {
    run: (_name, work) => work(),
    sleep: async () => {},
    wait: async (_name, key) => JSON.stringify(await answer?.(key)),
    async child(_name, job) {
      // A loop with no effects never waits, and would keep the process from hearing anything, a cancellation included.
      if (Date.now() - yieldedAt > LONGEST_STRETCH_MS) {
        await new Promise<void>((resolve) => setTimeout(() => resolve(), 0));
        yieldedAt = Date.now();
      }
      return runJob(job, steps, runtime);
    },
  };
  return JSON.parse(await runJob(firstJob(runtime, start), steps, runtime));
}
