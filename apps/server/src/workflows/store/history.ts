import { emptyWorkflow, type Release, type RunLog } from '@mortise/workflows';
import { type SelectQueryBuilder, sql } from 'kysely';
import { notFound } from '../../refusal.ts';
import { newestFirst } from '../../store/newest-first.ts';
import type { Scope } from '../../store/store.ts';
import type { Tables } from '../../store/tables.ts';
import { inTurn } from '../../store/transactions.ts';
import type { NodeRun, RunDetail, RunList, RunSummary, Status } from '../api/schemas.ts';
import { announce } from './news.ts';
import { keepRelease, Releases } from './releases.ts';
import { RETENTION } from './retention.ts';
import { nodeRow, putNodes } from './run-writes.ts';

type Row = Omit<RunSummary, 'error'> & { error: string | null };

const NODES_AT_EACH_END = 250;

/** Branches wait and go on independently, so whether the run waits is worked out from its nodes. */
const runStatus = sql<Status>`case when status = 'running' and exists (
  select 1 from workflow_nodes as nodes
  where nodes.workspace_id = workflow_runs.workspace_id and nodes.run_id = workflow_runs.id and nodes.status = 'waiting'
) then 'waiting' else status end`;

/** What a workspace's workflow runs have done. */
export class RunHistory {
  private readonly scope: Scope;

  constructor(scope: Scope) {
    this.scope = scope;
  }

  async list(workflowId: string, limit: number, cursor?: string): Promise<RunList> {
    const query = this.summaries().where('workflow_id', '=', workflowId);
    const { rows, next } = await newestFirst(query, limit, cursor, { column: 'started_at', field: 'startedAt' });
    return { runs: rows.map(readSummary), next };
  }

  async find(ids: string[]): Promise<RunSummary[]> {
    return (await this.summaries().where('id', 'in', ids).execute()).map(readSummary);
  }

  async hasRealRuns(workflowId: string): Promise<boolean> {
    const real = this.summaries().where('workflow_id', '=', workflowId).where('source', '!=', 'test');
    return Boolean(await real.limit(1).executeTakeFirst());
  }

  async summary(id: string): Promise<RunSummary> {
    return (await this.find([id]))[0] ?? notFound('run', id);
  }

  async detail(id: string, node?: string): Promise<RunDetail> {
    const { database, workspaceId: workspace_id } = this.scope;
    const row = await this.summaries().select('release_id').where('id', '=', id).executeTakeFirst();
    const { release_id, ...run } = row ?? notFound('run', id);
    const { workflows } = await new Releases(this.scope).get(release_id);
    const all = database
      .selectFrom('workflow_nodes')
      .where((row) => row.and({ workspace_id, run_id: id, ...(node && { node }) }));
    const end = (order: 'asc' | 'desc'): SelectQueryBuilder<Tables, 'workflow_nodes', { key: string }> =>
      all.select('key').orderBy('position', order).limit(NODES_AT_EACH_END);
    const rows = await all
      .select(['key', 'node', 'status', 'at', 'body'])
      .where(({ eb, or }) => or([eb('key', 'in', end('asc')), eb('key', 'in', end('desc'))]))
      .orderBy('position')
      .execute();
    const { total } = await all.select(({ fn }) => fn.countAll<number>().as('total')).executeTakeFirstOrThrow();
    const nodes = rows.map(({ body, status, ...rest }): NodeRun => {
      const isCutOff = run.endedAt !== null && (status === 'running' || status === 'waiting');
      return { ...rest, ...JSON.parse(body), status: isCutOff ? 'cancelled' : status };
    });
    const workflow = workflows[run.workflowId]?.document ?? emptyWorkflow();
    return { ...readSummary(run), workflow, nodes, omitted: total - nodes.length };
  }

  /** A test is run in memory, and stored when it is over. */
  async addTest({ id, workflow, revision, outcome, records }: RunLog, release: Release): Promise<void> {
    const { database, workspaceId: workspace_id } = this.scope;
    const [now, error] = [Date.now(), outcome?.error ? JSON.stringify(outcome.error) : null];
    await inTurn(database, RETENTION, async (transaction) => {
      const release_id = await keepRelease(transaction, workspace_id, { ...release, pages: {} });
      await transaction
        .insertInto('workflow_runs')
        .values({
          ...{ workspace_id, id, workflow_id: workflow, release_id, revision, source: 'test', job: '', error },
          ...{ status: error ? 'failed' : 'completed', attempt: 0, mishaps: 0 },
          ...{ started_at: now, queued_at: now, ended_at: now },
        })
        .execute();
      await putNodes(
        transaction,
        records.map((record) => nodeRow(workspace_id, id, record)),
      );
    });
    announce(this.scope, workflow, { kind: 'run', runId: id });
  }

  private summaries(): SelectQueryBuilder<Tables, 'workflow_runs', Row> {
    return this.scope.database
      .selectFrom('workflow_runs')
      .select(['id', 'workflow_id as workflowId', 'revision', 'source', runStatus.as('status'), 'error'])
      .select(['started_at as startedAt', 'ended_at as endedAt'])
      .where('workspace_id', '=', this.scope.workspaceId);
  }
}

function readSummary({ error, ...row }: Row): RunSummary {
  return { ...row, error: error === null ? null : JSON.parse(error) };
}
