import { EventEmitter, once } from 'node:events';
import { defineWorkflowSpec, OpenWorkflow, type Workflow } from 'openworkflow';
import type { Backend } from 'openworkflow/internal';
import { log } from '../../operations/log.ts';
import { randomId } from '../../random-id.ts';
import { DELETE_FINISHED, DELETE_SIGNALS, LIVE_RUNS, WAKE_FORGOTTEN } from './statements.ts';

/** A job, and whose it is. `path` tells it from the run's other jobs, and is empty for the first. */
export type Ticket = { workspaceId: string; runId: string; attempt: number; path: string; job: string };

/** How a job waits without holding a process. Each call rejects to put it aside, and resolves in a later replay. */
export interface Parking {
  sleep(name: string, until: number): Promise<void>;
  /** For a `signal` that is sent after this call has rejected. */
  wait(name: string, key: string, until: number): Promise<void>;
  child(name: string, ticket: Ticket): Promise<string>;
  /** Leaves the job for whichever process asks next. */
  handOver(): Promise<void>;
}

export type Work = (ticket: Ticket, parking: Parking) => Promise<string>;

/** OpenWorkflow's store, and a way to run the statements that it has no method for. */
export interface QueueStore {
  backend: Backend;
  query(statement: string): Promise<Record<string, unknown>[]>;
  /** If no other process can have it open: since when. */
  aloneSince?: number;
}

type Job = Awaited<ReturnType<Backend['completeWorkflowRun']>>;
type StepApi = Parameters<Workflow<Ticket, string, Ticket>['fn']>[0]['step'];

const JOB = defineWorkflowSpec<Ticket, string>({ name: 'job' });
const NO_STEPS = { data: [], pagination: { next: null, prev: null } };
/** In one process. One that is put aside takes none. */
const MOST_JOBS = 100;
const MOST_CLAIMS = 4;
/** For what other processes queue, and for long waits. */
const POLL_MS = 1000;
/** How long the jobs of a process that died lie idle. The library's own lease is 30 s. */
const LEASE_MS = 8000;
/** The library would give up on a child after a year, which one delay may take. */
const CHILD_MS = 100 * 365 * 86_400_000;

/** Hands each job to one process at a time, and to another if that one dies. */
export class JobQueue {
  readonly aloneSince: number | undefined;
  private readonly store: QueueStore;
  private readonly engine: OpenWorkflow;
  /** By worker, the job that it holds and when its lease was last set. */
  private readonly held = new Map<string, { workflowRunId: string; leasedAt: number }>();
  private readonly events = new EventEmitter();
  private claims = 0;
  /** Jobs that this process has queued, and not yet asked for. */
  private added = 0;
  private mayHaveMore = false;
  private poll: NodeJS.Timeout | undefined;

  constructor(store: QueueStore) {
    this.store = store;
    this.aloneSince = store.aloneSince;
    this.engine = new OpenWorkflow({ backend: this.watch(store.backend) });
  }

  start(work: Work): void {
    this.engine.implementWorkflow(JOB, ({ input, step }) =>
      work(input, parkingOn(step)).catch((error) => {
        if (error?.name !== 'SleepSignalError')
          log('error', 'A job of a workflow run broke off.', { run: input.runId, error });
        throw error;
      }),
    );
    this.poll = setInterval(() => {
      this.renewLeases();
      this.wake();
    }, POLL_MS);
    this.wake();
  }

  async add(ticket: Ticket): Promise<void> {
    await this.engine.runWorkflow(JOB, ticket);
    this.added++;
    void this.claim();
  }

  /** Lost, unless a job is waiting for it. */
  async signal(key: string): Promise<void> {
    await this.engine.sendSignal({ signal: key });
    this.wake();
  }

  /** The ids of the runs whose first job is queued, held or put aside. */
  async liveRuns(): Promise<Set<unknown>> {
    return new Set((await this.store.query(LIVE_RUNS)).map(({ id }) => id));
  }

  /** Answers whether there is more to do. */
  async tidy(): Promise<boolean> {
    const deleted = await this.store.query(DELETE_FINISHED);
    if (deleted.length > 0) return true;
    await this.store.query(DELETE_SIGNALS);
    await this.store.query(WAKE_FORGOTTEN);
    return false;
  }

  /** Takes no more jobs, and resolves once it holds none. */
  async stop(): Promise<void> {
    clearInterval(this.poll);
    this.poll = undefined;
    while (this.claims + this.held.size > 0) await once(this.events, 'settled');
  }

  close(): Promise<void> {
    return this.store.backend.stop();
  }

  private renewLeases(): void {
    const now = Date.now();
    for (const [workerId, job] of this.held) {
      if (this.aloneSince !== undefined || now - job.leasedAt < LEASE_MS / 4) continue;
      job.leasedAt = now;
      // It fails if the job has just been let go. If the database is away, the next one may get through.
      this.store.backend
        .extendWorkflowRunLease({ workerId, workflowRunId: job.workflowRunId, leaseDurationMs: LEASE_MS })
        .catch(() => {});
    }
  }

  /** Any number of jobs may be ready. */
  private wake(): void {
    this.mayHaveMore = true;
    void this.claim();
  }

  /** The library's own loop sleeps between polls, and in each asks the database once for every free place. */
  private async claim(): Promise<void> {
    if (this.claims === MOST_CLAIMS) return;
    this.claims++;
    try {
      while (this.poll && (this.mayHaveMore || this.added > 0) && this.held.size + this.claims <= MOST_JOBS) {
        const isSearching = this.added === 0;
        if (isSearching) this.mayHaveMore = false;
        else this.added--;
        if ((await this.engine.newWorker().tick()) > 0 && isSearching) this.mayHaveMore = true;
      }
    } catch (error) {
      log('error', 'The workflow queue could not be read. Trying again.', { error });
    }
    this.claims--;
    this.events.emit('settled');
  }

  /** A worker does not say when it lets go of a job, so this listens at its backend. */
  private watch(backend: Backend): Backend {
    const untouched = new Set<string>();
    const letGo = async ({ workerId }: { workerId: string }, transition: Promise<Job>): Promise<Job> => {
      try {
        const job = await transition;
        // It may have made children, or be the last that its parent waited for.
        if (job.status !== 'completed' || job.parentStepAttemptId) this.mayHaveMore = true;
        return job;
      } finally {
        this.held.delete(workerId);
        void this.claim();
        this.events.emit('settled');
      }
    };
    const lease = this.aloneSince === undefined && { leaseDurationMs: LEASE_MS };
    const watched: Partial<Backend> = {
      extendWorkflowRunLease: (params) => backend.extendWorkflowRunLease({ ...params, ...lease }),
      claimWorkflowRun: async (params) => {
        const job = await backend.claimWorkflowRun({ ...params, ...lease });
        if (job) this.held.set(params.workerId, { workflowRunId: job.id, leasedAt: Date.now() });
        if (job?.attempts === 1) untouched.add(job.id);
        return job;
      },
      listStepAttempts: async (params) =>
        untouched.delete(params.workflowRunId) ? NO_STEPS : backend.listStepAttempts(params),
      completeWorkflowRun: (params) => letGo(params, backend.completeWorkflowRun(params)),
      failWorkflowRun: (params) => letGo(params, backend.failWorkflowRun(params)),
      sleepWorkflowRun: (params) => {
        const ms = params.availableAt.getTime() - Date.now();
        if (ms < 60 * POLL_MS) setTimeout(() => this.wake(), Math.max(ms, 0) + 2).unref();
        return letGo(params, backend.sleepWorkflowRun(params));
      },
    };
    return Object.assign(Object.create(backend), watched);
  }
}

function parkingOn(step: StepApi): Parking {
  const sleep: Parking['sleep'] = (name, until) => step.sleep(name, `${Math.max(Math.ceil(until - Date.now()), 0)}ms`);
  return {
    sleep,
    wait: async (name, signal, until) => void (await step.waitForSignal({ name, signal, timeout: new Date(until) })),
    child: (name, ticket) => step.runWorkflow(JOB, ticket, { name, timeout: CHILD_MS }),
    handOver: () => sleep(randomId(), 0),
  };
}
