import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { GAVE_UP, messageOf, waitFor } from '@mortise/agent';
import { clip } from '@mortise/agent/documents';
import { type Evaluation, limits, type Sandbox } from '@mortise/workflows';
import workerSource from './worker.cjs?raw';

export interface Reply {
  json?: string;
  error?: string;
}

export interface SandboxOptions {
  /** How many evaluations run at once. */
  workers?: number;
  memoryMegabytes?: number;
}

/** However long a node's timeout, code holds a worker no longer than this. */
const LONGEST_MS = 30_000;

/** QuickJS in worker threads. Its own deadline is not checked inside built-in calls, so a late worker is terminated. */
export class QuickJsSandbox implements Sandbox {
  private readonly memoryMegabytes: number;
  private readonly idle: Worker[] = [];
  private readonly waiting: (() => void)[] = [];
  private vacancies: number;

  /** Starts nothing yet. */
  constructor({ workers = 4, memoryMegabytes = 128 }: SandboxOptions = {}) {
    this.vacancies = workers;
    this.memoryMegabytes = memoryMegabytes;
  }

  async evaluate(evaluation: Evaluation, signal?: AbortSignal): Promise<unknown> {
    if (this.vacancies > 0) this.vacancies--;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      signal?.throwIfAborted();
      const { json, error } = await this.ask(this.idle.pop() ?? (await this.start()), evaluation, signal);
      if (error !== undefined) throw new Error(clip(error, 1_000));
      if (json && json.length > limits.length) throw new Error(`Its result is over ${limits.length / 1e6} MB.`);
      return json === undefined ? undefined : JSON.parse(json);
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.vacancies++;
    }
  }

  /** Ends the idle workers, which would not keep the process alive anyway. */
  async close(): Promise<void> {
    await Promise.all(this.idle.splice(0).map((worker) => worker.terminate()));
  }

  private async start(): Promise<Worker> {
    const library = createRequire(import.meta.url).resolve('quickjs-emscripten');
    const workerData = { library, memoryBytes: this.memoryMegabytes * 2 ** 20 };
    // When QuickJS aborts it prints why, which is also in the error.
    const worker = new Worker(workerSource, { eval: true, workerData, env: {}, execArgv: [], stderr: true });
    await once(worker, 'message');
    return worker;
  }

  private async ask(worker: Worker, { timeoutMs, ...evaluation }: Evaluation, signal?: AbortSignal): Promise<Reply> {
    const ms = Math.min(timeoutMs, LONGEST_MS);
    worker.postMessage(JSON.stringify({ ...evaluation, names: Object.keys(evaluation.variables) }));
    const answered = once(worker, 'message').then(
      ([reply]): Reply & { crashed?: true } => reply,
      (error) => ({ error: messageOf(error), crashed: true }),
    );
    const reply = await waitFor(answered, signal, ms);
    const isOutOfMemory = reply !== GAVE_UP && /out of memory|memory access out of bounds/.test(reply.error ?? '');
    if (reply !== GAVE_UP && !reply.crashed && !isOutOfMemory) {
      worker.unref();
      this.idle.push(worker);
      return reply;
    }
    await worker.terminate();
    signal?.throwIfAborted();
    if (reply === GAVE_UP)
      return { error: `It ran for more than ${ms / 1000} s, and was stopped. Look for an endless loop.` };
    return isOutOfMemory
      ? { error: `It needed more than ${this.memoryMegabytes} MB of memory, and was stopped.` }
      : reply;
  }
}
