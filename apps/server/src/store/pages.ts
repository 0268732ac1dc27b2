import type { Commit, DocumentHost, Snapshot } from '@mortise/agent/documents';
import { type Catalog, emptyPage, type Page, type PageOperation } from '@mortise/pages';
import type { ExpressionBuilder, ExpressionWrapper, SelectQueryBuilder, SqlBool } from 'kysely';
import type { NamedFile, PageDetail, PageList } from '../api/schemas.ts';
import { randomId } from '../random-id.ts';
import { notFound } from '../refusal.ts';
import { insertConversation } from './conversations.ts';
import { newestFirst } from './newest-first.ts';
import type { Notice } from './notifier.ts';
import { signed } from './signed.ts';
import type { Scope } from './store.ts';
import type { Tables } from './tables.ts';
import { inTransaction } from './transactions.ts';

type Condition = (page: ExpressionBuilder<Tables, 'pages'>) => ExpressionWrapper<Tables, 'pages', SqlBool>;

/** An imported page, and what it came from. */
export interface PageSource {
  page: Page;
  file: NamedFile;
  catalog?: Catalog;
}

const SUMMARY = ['id', 'name', 'updated_at as updatedAt'] as const;

/** A workspace's pages and their commit logs. */
export class PageStore implements DocumentHost<Page, PageOperation> {
  private readonly scope: Scope;

  constructor(scope: Scope) {
    this.scope = scope;
  }

  async create(name: string, source?: PageSource): Promise<PageDetail> {
    const { database, workspaceId: workspace_id } = this.scope;
    const [id, conversationId, now] = [randomId(), randomId(), Date.now()];
    const document = JSON.stringify(source?.page ?? emptyPage());
    await database.transaction().execute(async (transaction) => {
      await transaction
        .insertInto('pages')
        .values({ workspace_id, id, name, revision: 0, conversation_id: conversationId, updated_at: now, document })
        .execute();
      await insertConversation(transaction, { workspaceId: workspace_id, pageId: id, conversationId });
      if (!source) return;
      const { name: file_name, text } = source.file;
      const catalog = source.catalog ? JSON.stringify(source.catalog) : null;
      await transaction
        .insertInto('page_sources')
        .values({ workspace_id, page_id: id, file_name, text, catalog })
        .execute();
    });
    return this.get(id);
  }

  /** The last changed first. `cursor` is the `next` of an earlier answer. */
  async list(limit: number, cursor?: string): Promise<PageList> {
    const query = this.scope.database
      .selectFrom('pages')
      .select(SUMMARY)
      .where('workspace_id', '=', this.scope.workspaceId);
    const { rows, next } = await newestFirst(query, limit, cursor);
    return { pages: rows, next };
  }

  async get(id: string): Promise<PageDetail> {
    const row = await this.scope.database
      .selectFrom('pages')
      .select([...SUMMARY, 'revision', 'conversation_id as conversationId', 'document'])
      .where(this.is(id))
      .executeTakeFirst();
    const { document, ...detail } = row ?? notFound('page', id);
    return { ...detail, page: JSON.parse(document) };
  }

  /** The file that a page was imported from, if it was. */
  sourceOf(id: string): Promise<NamedFile | undefined> {
    return this.source(id).select(['file_name as name', 'text']).executeTakeFirst();
  }

  /** The materials of a page from another platform. */
  async ownCatalog(id: string): Promise<Catalog | undefined> {
    const row = await this.source(id).select('catalog').executeTakeFirst();
    return row?.catalog ? JSON.parse(row.catalog) : undefined;
  }

  async rename(id: string, name: string): Promise<PageDetail> {
    await this.scope.database.updateTable('pages').set({ name }).where(this.is(id)).execute();
    return this.get(id);
  }

  /** The pages that may lead to another. */
  async idsWithLinks(): Promise<string[]> {
    const rows = await this.scope.database
      .selectFrom('pages')
      .select('id')
      .where('workspace_id', '=', this.scope.workspaceId)
      .where((page) => page('document', 'like', '%page:%').or('document', 'like', '%navigate(%'))
      .execute();
    return rows.map(({ id }) => id);
  }

  async nameIfUntitled(id: string, name: string): Promise<void> {
    await this.scope.database.updateTable('pages').set({ name }).where(this.is(id)).where('name', '=', '').execute();
  }

  /** With its commits, conversations and runs. */
  async delete(id: string): Promise<void> {
    const { numDeletedRows } = await inTransaction(this.scope.database, (transaction) =>
      transaction.deleteFrom('pages').where(this.is(id)).executeTakeFirst(),
    );
    if (!numDeletedRows) notFound('page', id);
    this.publish(id, { type: 'deleted' });
  }

  async read(id: string): Promise<Snapshot<Page>> {
    const { page, revision } = await this.get(id);
    return { document: page, revision };
  }

  async commitsAfter(id: string, revision: number, limit?: number): Promise<Commit<PageOperation>[]> {
    const query = this.commitsOf(id).select('body').where('revision', '>', revision);
    const rows = await (limit ? query.limit(limit) : query).execute();
    return rows.map(({ body }) => JSON.parse(body));
  }

  /** The ids of the runs whose changes were undone. */
  async undoneRuns(id: string): Promise<string[]> {
    const rows = await this.commitsOf(id).select('undoes').where('undoes', 'is not', null).execute();
    return rows.flatMap(({ undoes }) => undoes ?? []);
  }

  async append(id: string, given: Commit<PageOperation>, document: Page): Promise<boolean> {
    const commit = signed(given, this.scope);
    const { database, workspaceId: workspace_id, writer } = this.scope;
    const { revision, undoes } = commit;
    // The tool call goes to disk before its commit, so that no crash leaves an edit that the history lacks.
    if (commit.turn) await writer.flush();
    const appended = await inTransaction(database, async (transaction) => {
      const { numUpdatedRows } = await transaction
        .updateTable('pages')
        .set({ revision, updated_at: commit.at, document: JSON.stringify(document) })
        .where(this.is(id))
        .where('revision', '=', revision - 1)
        .executeTakeFirst();
      if (!numUpdatedRows) return false;
      await writer.vouch(transaction, commit.turn);
      await transaction
        .insertInto('commits')
        .values({ workspace_id, page_id: id, revision, undoes: undoes ?? null, body: JSON.stringify(commit) })
        .execute();
      return true;
    });
    if (appended) this.publish(id, { type: 'commit', commit });
    return appended;
  }

  watch(id: string, listener: () => void): () => void {
    const { notifier, workspaceId } = this.scope;
    return notifier.subscribe(
      { workspaceId, pageId: id },
      ({ type }) => (type === 'commit' || type === 'missed') && listener(),
    );
  }

  private publish(pageId: string, notice: Notice): void {
    this.scope.notifier.publish({ workspaceId: this.scope.workspaceId, pageId }, notice);
  }

  private is(id: string): Condition {
    return (page) => page.and({ workspace_id: this.scope.workspaceId, id });
  }

  private source(id: string): SelectQueryBuilder<Tables, 'page_sources', object> {
    const { database, workspaceId } = this.scope;
    return database.selectFrom('page_sources').where('workspace_id', '=', workspaceId).where('page_id', '=', id);
  }

  private commitsOf(id: string): SelectQueryBuilder<Tables, 'commits', object> {
    return this.scope.database
      .selectFrom('commits')
      .where('workspace_id', '=', this.scope.workspaceId)
      .where('page_id', '=', id)
      .orderBy('revision');
  }
}
