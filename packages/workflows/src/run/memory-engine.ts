import { firstJob, type Outcome, type RunStart, type Runtime } from './job.ts';
import { runJob } from './run-job.ts';
import type { Steps } from './steps.ts';

export interface MemoryOptions {
  /** What a node that waits under this key is sent. By default nothing, so it times out. */
  answer?(key: string): Promise<unknown>;
}

/** Runs a workflow to its end in this process. Nothing is stored, and time that it would sleep is skipped. */
export async function runInMemory(runtime: Runtime, start: RunStart, { answer }: MemoryOptions = {}): Promise<Outcome> {
  const steps: Steps = {
    run: (_name, work) => work(),
    sleep: async () => {},
    wait: async (_name, key) => JSON.stringify(await answer?.(key)),
    child: (_name, job) => runJob(job, steps, runtime),
  };
  return JSON.parse(await runJob(firstJob(runtime, start), steps, runtime));
}
