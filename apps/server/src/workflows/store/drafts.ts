import type { Change } from '@mortise/agent';
import { type Commit, type DocumentStore, listChanges, offer, type Snapshot } from '@mortise/agent/documents';
import { emptyWorkflow, type Workflow, type WorkflowOperation } from '@mortise/workflows';
import { type SelectQueryBuilder, sql, type UpdateQueryBuilder, type UpdateResult } from 'kysely';
import { randomId } from '../../random-id.ts';
import { notFound, Refusal } from '../../refusal.ts';
import { insertConversation } from '../../store/conversations.ts';
import { newestFirst } from '../../store/newest-first.ts';
import { signed } from '../../store/signed.ts';
import type { Scope } from '../../store/store.ts';
import type { Database, Tables } from '../../store/tables.ts';
import type { WorkflowDetail, WorkflowList, WorkflowSummary } from '../api/schemas.ts';
import { announce, listen, type WorkflowNews } from './news.ts';
import { deleteRuns } from './retention.ts';

/** What one turn did to one workflow. */
export interface WorkflowTurn {
  id: string;
  /** Present if the turn created it. */
  creation?: Change;
  changes: Change[];
}

/** No name starts with it, so either can stand for a workflow. */
export const ID_PREFIX = 'wf_';
export const HOOKS = '/hooks';

const SUMMARY = ['id', 'name', 'updated_at as updatedAt', 'revision', 'active_revision as activeRevision'] as const;
/** The condition of the index on names. */
const isNamed = sql<boolean>`name != ''`;

/** A workspace's workflows: their drafts and commit logs. */
export class WorkflowDrafts implements DocumentStore<Workflow, WorkflowOperation> {
  private readonly scope: Scope;

  constructor(scope: Scope) {
    this.scope = scope;
  }

  /** Answers its id. With a `turn`, undoing that removes it again. */
  async create(name: string, turn?: string): Promise<string> {
    const { database, workspaceId: workspace_id, writer } = this.scope;
    const id = ID_PREFIX + randomId();
    const document = JSON.stringify(emptyWorkflow());
    if (turn) await writer.flush();
    await database.transaction().execute(async (transaction) => {
      const { numInsertedOrUpdatedRows } = await transaction
        .insertInto('workflows')
        .values({ workspace_id, id, name, revision: 0, updated_at: Date.now(), hook: randomId(24), document })
        .onConflict((conflict) => conflict.doNothing())
        .executeTakeFirst();
      if (!numInsertedOrUpdatedRows) refuseName(name);
      if (!turn) return;
      await writer.vouch(transaction, turn);
      const creation: Change = { action: 'added', subject: `workflow "${name}"`, document: id };
      await transaction
        .insertInto('workflow_commits')
        .values({ workspace_id, workflow_id: id, revision: 0, turn, body: JSON.stringify(creation) })
        .execute();
    });
    return id;
  }

  async list(limit: number, cursor?: string): Promise<WorkflowList> {
    const { rows, next } = await newestFirst(this.all().select(SUMMARY), limit, cursor);
    return { workflows: rows, next };
  }

  async names(): Promise<string[]> {
    return (await this.all().select('name').where(isNamed).orderBy('name').execute()).map(({ name }) => name);
  }

  async idsMentioning(nodeType: string): Promise<string[]> {
    return (await this.all().select('id').where('document', 'like', `%"${nodeType}"%`).execute()).map(({ id }) => id);
  }

  find(idOrName: string): Promise<WorkflowSummary | undefined> {
    return this.one(idOrName).select(SUMMARY).executeTakeFirst();
  }

  async summary(idOrName: string): Promise<WorkflowSummary> {
    return (await this.find(idOrName)) ?? this.missing(idOrName);
  }

  async get(id: string): Promise<WorkflowDetail> {
    const row = await this.one(id).select(SUMMARY).select(['hook', 'document']).executeTakeFirst();
    const { hook, document, ...summary } = row ?? (await this.missing(id));
    const conversationId = await this.currentConversation(summary.id);
    return { ...summary, workflow: JSON.parse(document), conversationId, hookPath: `${HOOKS}/${hook}` };
  }

  /** The workflow that a conversation is about, if any. */
  async ofConversation(id: string): Promise<string | undefined> {
    const row = await this.conversations().select('workflow_id').where('id', '=', id).executeTakeFirst();
    return row?.workflow_id ?? undefined;
  }

  async rename(id: string, name: string): Promise<void> {
    if (((await this.find(name))?.id ?? id) !== id) refuseName(name);
    await this.update(this.scope.database, id).set({ name }).execute();
    announce(this.scope, id, { kind: 'changed' });
  }

  async nameIfUntitled(id: string, name: string): Promise<void> {
    if ((await this.find(id))?.name !== '' || name.startsWith(ID_PREFIX) || (await this.find(name))) return;
    await this.rename(id, name);
  }

  /** With its runs and conversations. If that is the undo of the turn that created it, the log stays, to say so. */
  async delete(id: string, undoes?: string): Promise<void> {
    const { database, workspaceId: workspace_id, notifier } = this.scope;
    const own = { workspace_id, workflow_id: id };
    const conversations = await database.transaction().execute(async (transaction) => {
      const deleted = await transaction
        .deleteFrom('workflows')
        .where((row) => row.and({ workspace_id, id }))
        .returning('release_id')
        .executeTakeFirst();
      if (!deleted) notFound('workflow', id);
      const runs = transaction.selectFrom('workflow_runs').where((row) => row.and(own));
      if (deleted.release_id || (await runs.select('id').where('ended_at', 'is', null).executeTakeFirst())) {
        throw new Refusal(
          'would_discard',
          'This workflow is in use. Deactivate it and cancel its runs, then delete it.',
        );
      }
      await deleteRuns(transaction, workspace_id, runs.select('id'));
      await transaction
        .deleteFrom('workflow_releases')
        .where((row) => row.and(own))
        .execute();
      const log = undoes
        ? transaction
            .updateTable('workflow_commits')
            .set({ undoes })
            .where('revision', '=', 0)
            .where((row) => row.and(own))
        : transaction.deleteFrom('workflow_commits').where((row) => row.and(own));
      await log.execute();
      return transaction
        .deleteFrom('conversations')
        .where((row) => row.and(own))
        .returning('id')
        .execute();
    });
    announce(this.scope, id, { kind: 'deleted' });
    for (const { id: conversationId } of conversations) {
      notifier.publish({ workspaceId: workspace_id, pageId: null, conversationId }, { type: 'deleted' });
    }
  }

  async read(idOrName: string): Promise<Snapshot<Workflow>> {
    const row = await this.one(idOrName).select(['document', 'revision']).executeTakeFirst();
    const { document, revision } = row ?? (await this.missing(idOrName));
    return { document: JSON.parse(document), revision };
  }

  async commitsAfter(id: string, revision: number, limit?: number): Promise<Commit<WorkflowOperation>[]> {
    const query = this.commits()
      .select('body')
      .where('workflow_id', '=', id)
      .where('revision', '>', revision)
      .orderBy('revision');
    return (await (limit ? query.limit(limit) : query).execute()).map(({ body }) => JSON.parse(body));
  }

  async append(id: string, commit: Commit<WorkflowOperation>, document: Workflow): Promise<boolean> {
    const { database, workspaceId: workspace_id, writer } = this.scope;
    const { revision, turn, undoes } = commit;
    if (!id.startsWith(ID_PREFIX)) throw new Error(`A workflow is written by its id, and "${id}" is a name.`);
    // The tool call goes to disk before its commit, so that no crash leaves an edit that the history lacks.
    if (turn) await writer.flush();
    const appended = await database.transaction().execute(async (transaction) => {
      const { numUpdatedRows } = await this.update(transaction, id)
        .set({ revision, updated_at: commit.at, document: JSON.stringify(document) })
        .where('revision', '=', revision - 1)
        .executeTakeFirst();
      if (!numUpdatedRows) return false;
      await writer.vouch(transaction, turn);
      const row = {
        workspace_id,
        workflow_id: id,
        revision,
        turn,
        undoes,
        body: JSON.stringify(signed(commit, this.scope)),
      };
      await transaction.insertInto('workflow_commits').values(row).execute();
      return true;
    });
    if (appended) announce(this.scope, id, { kind: 'commit' });
    return appended;
  }

  async touchedBy(turn: string): Promise<WorkflowTurn[]> {
    const rows = await this.commits()
      .select(['workflow_id', 'revision', 'body'])
      .where('turn', '=', turn)
      .orderBy('revision')
      .execute();
    return [...new Set(rows.map((row) => row.workflow_id))].map((id) => {
      const own = rows.filter((row) => row.workflow_id === id);
      const edits = own.flatMap(({ revision, body }) => (revision > 0 ? JSON.parse(body).edits : []));
      const creation: Change | undefined = own[0]?.revision === 0 ? JSON.parse(own[0].body) : undefined;
      return { id, creation, changes: [...(creation ? [creation] : []), ...listChanges(id, edits)] };
    });
  }

  /** Those of a conversation's runs whose changes to workflows were undone. */
  async undoneRuns(conversationId: string): Promise<string[]> {
    const { database, workspaceId: workspace_id } = this.scope;
    const runs = database
      .selectFrom('runs')
      .select('id')
      .where((run) => run.and({ workspace_id, conversation_id: conversationId }));
    const rows = await this.commits().select('undoes').where('undoes', 'in', runs).execute();
    return rows.flatMap(({ undoes }) => undoes ?? []);
  }

  /** To a workflow, or to a run. Answers the function that unsubscribes. */
  subscribe(id: string, listener: (news: WorkflowNews) => void): () => void {
    return listen(this.scope, id, listener);
  }

  /** The one that was used last. A workflow always has one to open with. */
  private async currentConversation(workflowId: string): Promise<string> {
    const { database, workspaceId } = this.scope;
    const latest = await this.conversations()
      .select('id')
      .where('workflow_id', '=', workflowId)
      .orderBy('updated_at', 'desc')
      .limit(1)
      .executeTakeFirst();
    const conversationId = latest?.id ?? randomId();
    if (!latest) await insertConversation(database, { workspaceId, pageId: null, conversationId }, workflowId);
    return conversationId;
  }

  private async missing(idOrName: string): Promise<never> {
    if (idOrName.startsWith(ID_PREFIX)) notFound('workflow', idOrName);
    throw new Refusal('not_found', `There is no workflow "${idOrName}". ${offer(idOrName, await this.names())}`);
  }

  private all(): SelectQueryBuilder<Tables, 'workflows', object> {
    return this.scope.database.selectFrom('workflows').where('workspace_id', '=', this.scope.workspaceId);
  }

  private one(idOrName: string): SelectQueryBuilder<Tables, 'workflows', object> {
    if (idOrName.startsWith(ID_PREFIX)) return this.all().where('id', '=', idOrName);
    return this.all().where('name', '=', idOrName).where(isNamed);
  }

  private update(database: Database, id: string): UpdateQueryBuilder<Tables, 'workflows', 'workflows', UpdateResult> {
    return database.updateTable('workflows').where((row) => row.and({ workspace_id: this.scope.workspaceId, id }));
  }

  private commits(): SelectQueryBuilder<Tables, 'workflow_commits', object> {
    return this.scope.database.selectFrom('workflow_commits').where('workspace_id', '=', this.scope.workspaceId);
  }

  private conversations(): SelectQueryBuilder<Tables, 'conversations', object> {
    return this.scope.database.selectFrom('conversations').where('workspace_id', '=', this.scope.workspaceId);
  }
}

function refuseName(name: string): never {
  throw new Refusal('name_taken', `There is already a workflow "${name}". Choose another name.`);
}
