import { setTimeout as sleep } from 'node:timers/promises';

export const PATIENCE_MS = 10_000;

/** Repeats a check of something that is still on its way, until it passes or time is up. */
export async function eventually<Result>(check: () => Result | Promise<Result>): Promise<Result> {
  const deadline = performance.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > deadline) throw error;
      await sleep(50);
    }
  }
}
