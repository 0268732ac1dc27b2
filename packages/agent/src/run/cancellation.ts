/** Jobs under way, each of which stops at its own signal or when all are cancelled. */
export class Cancellation {
  private readonly jobs = new Set<AbortController>();

  async track<Result>(
    signal: AbortSignal | undefined,
    job: (controller: AbortController) => Promise<Result>,
  ): Promise<Result> {
    const controller = new AbortController();
    const abort = (): void => controller.abort();
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    this.jobs.add(controller);
    try {
      return await job(controller);
    } finally {
      this.jobs.delete(controller);
      signal?.removeEventListener('abort', abort);
    }
  }

  cancelAll(): void {
    for (const controller of this.jobs) controller.abort();
  }
}

export const GAVE_UP = Symbol('gave up');

/** Waits for `work`, but not past an abort or a time limit: other people's code may heed neither. */
export function waitFor<Result>(
  work: PromiseLike<Result> | Result,
  signal?: AbortSignal,
  limitMs = Number.POSITIVE_INFINITY,
): Promise<Result | typeof GAVE_UP> {
  return new Promise((resolve, reject) => {
    const finish = (result: Result | typeof GAVE_UP): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', giveUp);
      resolve(result);
    };
    const giveUp = (): void => finish(GAVE_UP);
    // Timers overflow, and fire at once, from 2^31 ms.
    const timer = limitMs < 2 ** 31 ? setTimeout(giveUp, limitMs) : undefined;
    signal?.addEventListener('abort', giveUp);
    Promise.resolve(work).then(finish, (error) => {
      reject(error);
      giveUp();
    });
    if (signal?.aborted) giveUp();
  });
}

/** Sleeps, waking early on abort. */
export function pause(ms: number, signal: AbortSignal): Promise<unknown> {
  return waitFor(new Promise(() => {}), signal, ms);
}
