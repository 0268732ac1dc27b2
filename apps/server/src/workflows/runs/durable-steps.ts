import type { Steps } from '@mortise/workflows';
import type { Workspace } from '../../store/store.ts';
import type { JobQueue, Parking, Ticket } from '../engine/queue.ts';
import type { JobProgress } from './job-progress.ts';

export interface HeldJob {
  workspace: Workspace;
  queue: JobQueue;
  ticket: Ticket;
  parking: Parking;
  progress: JobProgress;
  /** Its checkpoints so far. */
  saved: Map<string, string>;
  /** No effect begins once this has fired. */
  closing: AbortSignal;
}

/**
 * The queue does the waiting, and the store has every result and deadline. So a job that is queued afresh, for a
 * retry or because the queue lost it, repeats no effect and waits no longer than was left.
 */
export function durableSteps({ workspace, queue, ticket, parking, progress, saved, closing }: HeldJob): Steps {
  const { workflowRuns, approvals } = workspace;

  const run: Steps['run'] = async (name, work) => {
    const known = saved.get(name);
    if (known !== undefined) return known;
    closing.throwIfAborted();
    const row = { run_id: ticket.runId, job: ticket.path, name, node: progress.current.key };
    return workflowRuns.checkpoint({ ...row, result: await work() });
  };
  const deadline = async (name: string, ms: number): Promise<number> =>
    Number(await run(`${name} until`, async () => String(Date.now() + ms)));
  const putAside = (reason: unknown): never => {
    progress.note(progress.current, 'waiting');
    throw reason;
  };

  return {
    run,
    async sleep(name: string, ms: number): Promise<void> {
      const until = await deadline(name, ms);
      if (until > Date.now()) await parking.sleep(name, until).catch(putAside);
    },
    async wait(name: string, key: string, ms: number): Promise<string | undefined> {
      if (!saved.has(name)) {
        await parking.wait(name, key, await deadline(name, ms)).catch(async (reason) => {
          // An answer from before the wait began woke nobody.
          if (await approvals.isAnswered(key)) await queue.signal(key);
          putAside(reason);
        });
      }
      return (await run(name, async () => (await approvals.close(key)) ?? '')) || undefined;
    },
    async child(name: string, job: string): Promise<string> {
      // After a crash the child may run before this job is replayed, and must not come first in the history.
      await progress.flush();
      return parking.child(name, { ...ticket, path: `${ticket.path}/${name}`, job });
    },
  };
}
