import { messageOf } from '@mortise/agent';
import type { Job, Outcome } from './job.ts';
import type { Steps } from './steps.ts';

/** Carries an engine's suspension, or a cancellation, past everything that catches a node's failure. */
export class Interruption extends Error {}

type Entry<Result> = { at: number } & ({ result: Result } | { error: string });

/** A job's use of its engine, and its clock, which moves only by what a replay will see again. */
export class Journal {
  now: number;
  private readonly steps: Steps;
  private readonly signal: AbortSignal | undefined;

  constructor(steps: Steps, now: number, signal: AbortSignal | undefined) {
    this.steps = steps;
    this.now = now;
    this.signal = signal;
  }

  stopIfCancelled(): void {
    if (this.signal?.aborted) throw new Interruption('Cancelled.', { cause: this.signal.reason });
  }

  /** Records how `work` ends, and ends the same way on every replay. */
  async record<Result>(name: string, work: () => Promise<Result>, { movesClock = true } = {}): Promise<Result> {
    const text = await passing(() =>
      this.steps.run(name, async () => {
        try {
          const result = await work();
          return JSON.stringify({ result, at: Date.now() });
        } catch (error) {
          this.signal?.throwIfAborted();
          return JSON.stringify({ error: messageOf(error), at: Date.now() });
        }
      }),
    );
    const entry: Entry<Result> = JSON.parse(text);
    if (movesClock) this.now = Math.max(this.now, entry.at);
    if ('error' in entry) throw new Error(entry.error);
    return entry.result;
  }

  async sleep(name: string, ms: number): Promise<void> {
    if (ms <= 0) return;
    await passing(() => this.steps.sleep(name, ms));
    this.now += ms;
  }

  async wait(name: string, key: string, ms: number): Promise<string | undefined> {
    const answer = await passing(() => this.steps.wait(name, key, ms));
    if (answer === undefined) this.now += ms;
    // An empty checkpoint tells when the answer came.
    else await this.record(`${name} answered`, async () => null);
    return answer;
  }

  /** Runs jobs at once, and lets all of them end before it reports on any. */
  async children(name: string, jobs: Omit<Job, 'now'>[]): Promise<Outcome[]> {
    const started = jobs.map((job, index) =>
      passing(() => this.steps.child(`${name} ${index}`, JSON.stringify({ ...job, now: this.now }))),
    );
    await Promise.allSettled(started);
    const outcomes = (await Promise.all(started)).map((text): Outcome => JSON.parse(text));
    this.now = Math.max(this.now, ...outcomes.map(({ now }) => now));
    return outcomes;
  }
}

async function passing<Result>(call: () => Promise<Result>): Promise<Result> {
  try {
    return await call();
  } catch (cause) {
    throw new Interruption('The engine stopped the job.', { cause });
  }
}
