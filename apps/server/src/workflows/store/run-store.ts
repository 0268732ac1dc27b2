import { messageOf } from '@mortise/agent';
import { builtinNodeTypes, type Effects, firstJob, type RunStart } from '@mortise/workflows';
import { type SelectQueryBuilder, sql, type Updateable } from 'kysely';
import { log } from '../../operations/log.ts';
import { randomId } from '../../random-id.ts';
import { notFound, Refusal } from '../../refusal.ts';
import type { Scope } from '../../store/store.ts';
import type { Database, Tables } from '../../store/tables.ts';
import { inTurn } from '../../store/transactions.ts';
import type { RunSummary, Status } from '../api/schemas.ts';
import type { Ticket } from '../engine/queue.ts';
import { forgetFailure } from './forget-failure.ts';
import { announce } from './news.ts';
import { mainRevision, type Pinned, Releases } from './releases.ts';
import { RETENTION } from './retention.ts';
import type { Progress } from './run-writes.ts';

export type RunResponse = Parameters<NonNullable<Effects['respond']>>[0];
export type NewRun = Partial<RunStart> & { source: RunSummary['source'] };
type RunRow = Tables['workflow_runs'];

export interface RunKey {
  workflowId: string;
  runId: string;
}

/** A workspace's workflow runs, from the trigger to the end. Whatever is answered here is on disk. */
export class WorkflowRuns {
  private readonly scope: Scope;

  constructor(scope: Scope) {
    this.scope = scope;
  }

  /** Answers the run's id. With a `runId` that has been started before, it starts nothing. */
  async start(release: Pinned, { source, runId: id = randomId(), ...start }: NewRun): Promise<string> {
    const { workspaceId: workspace_id, runWrites } = this.scope;
    const now = Date.now();
    const row: RunRow = {
      ...{ workspace_id, id, workflow_id: release.main, release_id: release.id, revision: mainRevision(release) },
      ...{ source, status: 'running', attempt: 0, mishaps: 0, started_at: now, queued_at: now },
      ...{ ended_at: null, error: null, response: null, job: jobFor(release, { ...start, runId: id }) },
    };
    // Deleted, so that of two equal starts in one write only the first finds it.
    if ((await runWrites.starts.add(row)).delete(id)) await this.enqueue(row);
    return id;
  }

  /** An effect that is under way is told to stop, and may already have happened. */
  async cancel(id: string): Promise<void> {
    const { database, workspaceId: workspace_id } = this.scope;
    const row = await database.transaction().execute(async (transaction) => {
      await transaction
        .updateTable('workflow_approvals')
        .set({ status: 'closed' })
        .where((row) => row.and({ workspace_id, run_id: id }))
        .execute();
      return this.nextAttempt(transaction, { id, status: 'running' }, { status: 'cancelled', ended_at: Date.now() });
    });
    if (row) announce(this.scope, row.workflow_id, { kind: 'run', runId: id, attempt: row.attempt });
  }

  /** Goes on from the node that failed. What succeeded is replayed from its checkpoints. */
  async retry(id: string): Promise<void> {
    const { database, workspaceId } = this.scope;
    const release = await new Releases(this.scope).get(((await this.state(id)) ?? notFound('run', id)).releaseId);
    const row = await inTurn(database, RETENTION, async (transaction) => {
      const again = { status: 'running', ended_at: null, error: null, mishaps: 0 } as const;
      const row = await this.nextAttempt(transaction, { id, status: 'failed' }, again);
      if (!row || row.source === 'test')
        throw new Refusal('not_failed', 'Only a run that has failed can be retried, and no test.');
      await forgetFailure(transaction, workspaceId, id, release);
      return row;
    });
    await this.enqueue(row);
  }

  /** For a run that the queue does not have. Of several processes that notice, one succeeds. */
  async requeue(id: string, attempt: number, mishaps: number): Promise<void> {
    const row = await this.nextAttempt(this.scope.database, { id, attempt, status: 'running' }, { mishaps });
    if (row) await this.enqueue(row);
  }

  state(id: string): Promise<{ response: string | null; releaseId: string } | undefined> {
    return this.scope.database
      .selectFrom('workflow_runs')
      .select(['response', 'release_id as releaseId'])
      .where((row) => row.and({ workspace_id: this.scope.workspaceId, id }))
      .executeTakeFirst();
  }

  /** What a job goes on from: its release, and its checkpoints by name. Nothing, if the job is void. */
  async resume({
    runId: id,
    attempt,
    path,
  }: Ticket): Promise<{ releaseId: string; saved: Map<string, string> } | undefined> {
    const { database, workspaceId } = this.scope;
    const rows = await database
      .selectFrom('workflow_runs as run')
      .leftJoin('workflow_checkpoints as saved', (join) =>
        join.on('saved.workspace_id', '=', workspaceId).on('saved.run_id', '=', id).on('saved.job', '=', path),
      )
      .select(['release_id', 'name', 'result'])
      .where((row) => row.and({ 'run.workspace_id': workspaceId, id, attempt, status: 'running' }))
      .execute();
    const saved = new Map(rows.flatMap(({ name, result }) => (name === null ? [] : [[name, result ?? '']])));
    return rows[0] && { releaseId: rows[0].release_id, saved };
  }

  /** Answers the result that counts, which is the first: a process that stalled may be doing the same job. */
  async checkpoint(row: Omit<Tables['workflow_checkpoints'], 'workspace_id'>): Promise<string> {
    const { database, workspaceId: workspace_id, runWrites } = this.scope;
    if (await runWrites.checkpoints.add({ workspace_id, ...row })) return row.result;
    return (
      await this.checkpointsOf(database, row.run_id, row.job).where('name', '=', row.name).executeTakeFirstOrThrow()
    ).result;
  }

  /** Does `work` unless it was done under this key. `transaction` must be the one that it writes in. */
  async once(transaction: Database, runId: string, key: string, work: () => Promise<unknown>): Promise<unknown> {
    const job = 'once';
    const done = await this.checkpointsOf(transaction, runId, job).where('name', '=', key).executeTakeFirst();
    if (done) return JSON.parse(done.result);
    const result = await work();
    const row = { workspace_id: this.scope.workspaceId, run_id: runId, job, name: key, node: '' };
    await transaction
      .insertInto('workflow_checkpoints')
      .values({ ...row, result: JSON.stringify(result) })
      .execute();
    return result;
  }

  /** `statuses` is for those who watch: by id, those of the workflow's own nodes. */
  async report(
    { workflowId, runId }: RunKey,
    progress: Pick<Progress, 'nodes' | 'ending'>,
    statuses?: Record<string, Status>,
  ): Promise<void> {
    await this.scope.runWrites.progress.add({ workspaceId: this.scope.workspaceId, runId, ...progress });
    announce(this.scope, workflowId, { kind: 'run', runId, nodes: statuses });
  }

  async respond({ workflowId, runId }: RunKey, response: RunResponse): Promise<void> {
    await this.scope.database
      .updateTable('workflow_runs')
      .set({ response: JSON.stringify(response) })
      .where((row) => row.and({ workspace_id: this.scope.workspaceId, id: runId }))
      .where('response', 'is', null)
      .execute();
    announce(this.scope, workflowId, { kind: 'run', runId });
  }

  private async enqueue({ id: runId, workflow_id, attempt, job }: RunRow): Promise<void> {
    const { workspaceId, queue } = this.scope;
    announce(this.scope, workflow_id, { kind: 'run', runId, attempt });
    // The run is stored, so its trigger must not be told that it failed. The next sweep queues it.
    await queue?.add({ workspaceId, runId, attempt, path: '', job }).catch((error) => {
      log('error', 'A workflow run could not be queued yet.', { run: runId, error });
    });
  }

  private nextAttempt(
    database: Database,
    which: Partial<RunRow>,
    changes: Updateable<RunRow>,
  ): Promise<RunRow | undefined> {
    return database
      .updateTable('workflow_runs')
      .set({ ...changes, attempt: sql`attempt + 1`, queued_at: Date.now() })
      .where((row) => row.and({ workspace_id: this.scope.workspaceId, ...which }))
      .returningAll()
      .executeTakeFirst();
  }

  private checkpointsOf(
    database: Database,
    run_id: string,
    job: string,
  ): SelectQueryBuilder<Tables, 'workflow_checkpoints', { name: string; result: string }> {
    return database
      .selectFrom('workflow_checkpoints')
      .select(['name', 'result'])
      .where((row) => row.and({ workspace_id: this.scope.workspaceId, run_id, job }));
  }
}

function jobFor(release: Pinned, start: RunStart): string {
  try {
    return firstJob({ release, nodeTypes: builtinNodeTypes }, start);
  } catch (error) {
    throw new Refusal('invalid_request', messageOf(error));
  }
}
