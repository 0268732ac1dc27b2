import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { log } from '../../operations/log.ts';
import type { Store } from '../../store/store.ts';
import type { JobQueue } from '../engine/queue.ts';
import { startDueTicks } from './triggers.ts';

const TICK_MS = 1000;
const SWEEP_MS = 15_000;
/** A run that was stored this recently may still be on its way to the queue. */
const QUEUEING_MS = 10_000;
const MOST_MISHAPS = 5;
const GIVEN_UP = "Mortise could not carry it on. The server's log has the cause. Retry it once that is mended.";

export function keepDaysFrom({ MORTISE_KEEP_RUNS_DAYS: given }: NodeJS.ProcessEnv): number {
  const days = Number(given || 30);
  if (days > 0 && days < 100_000) return days;
  throw new Error(`MORTISE_KEEP_RUNS_DAYS cannot be "${given}". Give a number of days, such as 90.`);
}

/** What no request sets off: schedules, repair after a crash, and pruning. Any number of processes may do it at once. */
export class Upkeep {
  private readonly store: Store;
  private readonly queue: JobQueue;
  private readonly keepDays: number;
  private readonly stop = new AbortController();
  private readonly loops: Promise<void>[];

  constructor(store: Store, queue: JobQueue, keepDays: number) {
    this.store = store;
    this.queue = queue;
    this.keepDays = keepDays;
    this.loops = [
      this.repeat(TICK_MS, () => startDueTicks(store, Date.now())),
      this.repeat(SWEEP_MS, () => this.sweep()),
    ];
  }

  async close(): Promise<void> {
    this.stop.abort();
    await Promise.all(this.loops);
  }

  private async repeat(ms: number, work: () => Promise<void>): Promise<void> {
    const { signal } = this.stop;
    while (!signal.aborted) {
      await work().catch((error) =>
        log('error', 'The upkeep of workflows failed, and will be tried again.', { error }),
      );
      await sleep(ms, undefined, { signal }).catch(() => {});
    }
  }

  /** The store is written first and the queue second, so this finishes what a crash between the two left undone. */
  private async sweep(): Promise<void> {
    const { store, queue } = this;
    const { backlog } = store;
    const unfinished = await backlog.unfinishedRuns(Math.max(Date.now() - QUEUEING_MS, queue.aloneSince ?? 0));
    const live = await queue.liveRuns();
    for (const { workspace_id, workflow_id, id, attempt, mishaps } of unfinished.filter(({ id }) => !live.has(id))) {
      const { workflowRuns } = store.workspace(workspace_id);
      if (mishaps < MOST_MISHAPS) await workflowRuns.requeue(id, attempt, mishaps + 1);
      else
        await workflowRuns.report(
          { workflowId: workflow_id, runId: id },
          { nodes: [], ending: { error: { message: GIVEN_UP } } },
        );
    }
    for (const key of await backlog.untakenAnswers()) await queue.signal(key);
    await this.inRounds(() => queue.tidy());
    await this.inRounds(() => backlog.prune(Date.now() - this.keepDays * 86_400_000));
  }

  private async inRounds(round: () => Promise<boolean>): Promise<void> {
    while (!this.stop.signal.aborted && (await round())) await setImmediate();
  }
}
