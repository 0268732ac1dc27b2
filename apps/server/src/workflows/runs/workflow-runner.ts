import { builtinNodeTypes, type Outcome, type Runtime, runJob } from '@mortise/workflows';
import { startSpan } from '../../operations/tracing.ts';
import type { Store } from '../../store/store.ts';
import type { JobQueue, Parking, Ticket } from '../engine/queue.ts';
import { durableSteps } from './durable-steps.ts';
import { JobProgress } from './job-progress.ts';
import { Upkeep } from './upkeep.ts';
import { effectsIn } from './workspace-effects.ts';

export interface RunnerOptions {
  machineOf(workspaceId: string): Pick<Runtime, 'sandbox' | 'effects'>;
  /** How long a run is kept after it has ended. */
  keepDays: number;
}

/** How long an effect that is under way may hold up a shutdown. */
const GRACE_MS = 2000;

/** Carries out the jobs that this process gets from the queue. It keeps nothing that another process would need. */
export class WorkflowRunner {
  private readonly store: Store;
  private readonly queue: JobQueue;
  private readonly options: RunnerOptions;
  private readonly upkeep: Upkeep;
  private readonly closing = new AbortController();
  private readonly active = new Set<AbortController>();

  /** It begins at once. */
  constructor(store: Store, queue: JobQueue, options: RunnerOptions) {
    this.store = store;
    this.queue = queue;
    this.options = options;
    queue.start((ticket, parking) => this.hold(ticket, parking));
    this.upkeep = new Upkeep(store, queue, options.keepDays);
  }

  /** Each job stops at its next checkpoint, and goes on from there in the next process. */
  async close(): Promise<void> {
    this.closing.abort();
    const impatience = setTimeout(() => {
      for (const stop of this.active) stop.abort();
    }, GRACE_MS);
    await Promise.all([this.upkeep.close(), this.queue.stop()]);
    clearTimeout(impatience);
  }

  private async hold(ticket: Ticket, parking: Parking): Promise<string> {
    const stop = new AbortController();
    const { workflows, workflowRuns } = this.store.workspace(ticket.workspaceId);
    const unsubscribe = workflows.subscribe(ticket.runId, (news) => {
      if (news.kind === 'run' && (news.attempt ?? 0) > ticket.attempt) stop.abort();
      // The news of a cancel may have been lost.
      if (news.kind === 'changed')
        workflowRuns.resume(ticket).then(
          (isWanted) => isWanted || stop.abort(),
          () => {},
        );
    });
    this.active.add(stop);
    const about = { 'mortise.workspace': ticket.workspaceId, 'mortise.run': ticket.runId };
    const span = startSpan('workflow job', about, { kind: 'consumer' });
    try {
      return await span.within(() => this.carryOut(ticket, parking, stop.signal));
    } catch (error) {
      if (error !== stop.signal.reason && error !== this.closing.signal.reason) throw error;
      if (this.closing.signal.aborted) await parking.handOver();
      return '';
    } finally {
      span.end();
      this.active.delete(stop);
      unsubscribe();
    }
  }

  private async carryOut(ticket: Ticket, parking: Parking, signal: AbortSignal): Promise<string> {
    const { workspaceId, runId, path } = ticket;
    const workspace = this.store.workspace(workspaceId);
    const { workflowRuns, releases, approvals } = workspace;
    const resumed = await workflowRuns.resume(ticket);
    if (!resumed) return '';

    const release = await releases.get(resumed.releaseId);
    const run = { workspaceId, workflowId: release.main, runId };
    const progress = new JobProgress(workflowRuns, run);
    const { sandbox, effects } = this.options.machineOf(workspaceId);
    const runtime: Runtime = {
      ...{ release, signal, nodeTypes: builtinNodeTypes, sandbox },
      effects: {
        ...effectsIn(workspace, effects),
        approvals: ({ message, approver = null }, { key }) =>
          approvals.ask(runId, key, { node: progress.current.node, message, approver }),
        respond: (response) => workflowRuns.respond(run, response),
      },
      onStart: (node) => progress.note(node),
      onNode: (record) => progress.note(record),
    };
    const steps = durableSteps({
      workspace,
      queue: this.queue,
      ticket,
      parking,
      progress,
      saved: resumed.saved,
      closing: this.closing.signal,
    });
    try {
      const outcome = await runJob(ticket.job, steps, runtime);
      if (path) return outcome;
      await progress.flush({ error: (JSON.parse(outcome) as Outcome).error ?? null });
      return '';
    } finally {
      await progress.flush();
    }
  }
}
