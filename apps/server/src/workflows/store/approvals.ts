import type { UpdateQueryBuilder, UpdateResult } from 'kysely';
import { Refusal } from '../../refusal.ts';
import { newestFirst } from '../../store/newest-first.ts';
import type { Scope } from '../../store/store.ts';
import type { Tables } from '../../store/tables.ts';
import type { Approval, ApprovalList, Decision } from '../api/schemas.ts';
import { digest } from './releases.ts';

/** The questions that a workspace's workflow runs have put to people. Each goes by the key of its node. */
export class Approvals {
  private readonly scope: Scope;

  constructor(scope: Scope) {
    this.scope = scope;
  }

  /** Asked again, as after a timeout, it reopens. An earlier answer stands only for the very same question. */
  async ask(runId: string, key: string, asked: Pick<Approval, 'node' | 'message' | 'approver'>): Promise<void> {
    const open = { status: 'open', asked_at: Date.now(), question: JSON.stringify(asked), answer: null } as const;
    await this.scope.database
      .insertInto('workflow_approvals')
      .values({ workspace_id: this.scope.workspaceId, id: digest(key), run_id: runId, key, ...open })
      .onConflict((conflict) =>
        conflict
          .columns(['workspace_id', 'id'])
          .doUpdateSet(open)
          .where(({ eb, or }) =>
            or([eb('workflow_approvals.answer', 'is', null), eb('workflow_approvals.question', '!=', open.question)]),
          ),
      )
      .execute();
  }

  async list(limit: number, cursor?: string): Promise<ApprovalList> {
    const { database, workspaceId } = this.scope;
    const open = database
      .selectFrom('workflow_approvals as asked')
      .innerJoin('workflow_runs as run', (join) =>
        join.on('run.workspace_id', '=', workspaceId).onRef('run.id', '=', 'asked.run_id'),
      )
      .innerJoin('workflows as flow', (join) =>
        join.on('flow.workspace_id', '=', workspaceId).onRef('flow.id', '=', 'run.workflow_id'),
      )
      .select([
        'asked.id',
        'run_id as runId',
        'asked_at as askedAt',
        'question',
        'flow.id as workflowId',
        'flow.name as workflowName',
      ])
      .where((row) => row.and({ 'asked.workspace_id': workspaceId, 'asked.status': 'open', 'run.status': 'running' }));
    const { rows, next } = await newestFirst(open, limit, cursor, {
      column: 'asked_at',
      field: 'askedAt',
      id: 'asked.id',
    });
    return { approvals: rows.map(({ question, ...row }) => ({ ...row, ...JSON.parse(question) })), next };
  }

  /** Of two answers only one is taken. */
  async answer(id: string, decision: Decision & { by?: string }): Promise<void> {
    const row = await this.update(id)
      .set({ status: 'answered', answer: JSON.stringify(decision) })
      .where('status', '=', 'open')
      .returning('key')
      .executeTakeFirst();
    if (!row)
      throw new Refusal('not_waiting', 'Nothing waits for this answer. It may have been answered, or have timed out.');
    await this.scope.queue?.signal(row.key);
  }

  async isAnswered(key: string): Promise<boolean> {
    const row = await this.scope.database
      .selectFrom('workflow_approvals')
      .select('answer')
      .where((row) => row.and({ workspace_id: this.scope.workspaceId, id: digest(key) }))
      .executeTakeFirst();
    return Boolean(row?.answer);
  }

  /** Takes the answer, if there is one. No later one is accepted. */
  async close(key: string): Promise<string | undefined> {
    const row = await this.update(digest(key)).set({ status: 'closed' }).returning('answer').executeTakeFirst();
    return row?.answer ?? undefined;
  }

  private update(id: string): UpdateQueryBuilder<Tables, 'workflow_approvals', 'workflow_approvals', UpdateResult> {
    return this.scope.database
      .updateTable('workflow_approvals')
      .where((row) => row.and({ workspace_id: this.scope.workspaceId, id }));
  }
}
