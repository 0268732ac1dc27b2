import type { AgentMessage } from '@mortise/agent';
import { type SelectQueryBuilder, sql } from 'kysely';
import type { ConversationList, ConversationQuery, ConversationSummary } from '../api/schemas.ts';
import { randomId } from '../random-id.ts';
import { notFound } from '../refusal.ts';
import { readJournal } from './delta-journal.ts';
import { type Conversation, eventsAfter, readEvents } from './event-rows.ts';
import { newestFirst } from './newest-first.ts';
import type { Notice } from './notifier.ts';
import { type NumberedEvent, remainderAfter } from './numbering.ts';
import type { Scope } from './store.ts';
import { type Database, isMessage, isRunning, type Tables } from './tables.ts';
import { inTransaction } from './transactions.ts';

/** A workspace's conversations and their event logs. */
export class ConversationStore {
  private readonly scope: Scope;

  constructor(scope: Scope) {
    this.scope = scope;
  }

  /** Starts a conversation, unless there is one with this `id`. One about a page becomes that page's current one. */
  async create(pageId: string | null, workflowId?: string, id = randomId()): Promise<string> {
    const { database, workspaceId } = this.scope;
    const conversation = { workspaceId, pageId, conversationId: id };
    await database.transaction().execute(async (transaction) => {
      await makeCurrent(transaction, conversation);
      await insertConversation(transaction, conversation, workflowId);
    });
    return conversation.conversationId;
  }

  async get(id: string): Promise<Conversation> {
    const { pageId } = await this.describe(id);
    return { workspaceId: this.scope.workspaceId, pageId, conversationId: id };
  }

  async describe(id: string): Promise<ConversationSummary> {
    return (await this.find(id)) ?? notFound('conversation', id);
  }

  find(id: string): Promise<ConversationSummary | undefined> {
    return this.summaries().where('id', '=', id).executeTakeFirst();
  }

  /** A page's conversations, a workflow's, or those with neither, the last used first. An untouched one is left out. */
  async list({ pageId, workflowId, search, limit, cursor }: ConversationQuery): Promise<ConversationList> {
    let query = this.summaries()
      .where('title', '!=', '')
      .where('page_id', pageId ? '=' : 'is', pageId || null)
      .where('workflow_id', workflowId ? '=' : 'is', workflowId || null);
    if (search) {
      const pattern = `%${search.toLowerCase().replace(/[!%_]/g, '!$&')}%`;
      query = query.where(sql<boolean>`(lower(title) like ${pattern} escape '!' or exists (
        select 1 from events
        where workspace_id = conversations.workspace_id and conversation_id = conversations.id
          and ${isMessage} and words like ${pattern} escape '!'))`);
    }
    const { rows, next } = await newestFirst(query, limit, cursor);
    return { conversations: rows, next };
  }

  async rename(id: string, title: string): Promise<ConversationSummary> {
    await this.scope.database
      .updateTable('conversations')
      .set({ title })
      .where((row) => row.and({ workspace_id: this.scope.workspaceId, id }))
      .execute();
    return this.describe(id);
  }

  /** With its runs and events. Its page keeps every edit, and always has a conversation to open with. */
  async delete(id: string): Promise<void> {
    const { database, workspaceId: workspace_id } = this.scope;
    const conversation = await this.get(id);
    await inTransaction(database, async (transaction) => {
      await transaction
        .deleteFrom('conversations')
        .where((row) => row.and({ workspace_id, id }))
        .execute();
      if (conversation.pageId === null) return;
      // This holds the page, so that two who delete at once do not each choose what the other removes.
      await makeCurrent(transaction, conversation);
      const latest = await transaction
        .selectFrom('conversations')
        .select('id')
        .where((row) => row.and({ workspace_id, page_id: conversation.pageId }))
        .orderBy('updated_at', 'desc')
        .limit(1)
        .executeTakeFirst();
      const successor = { ...conversation, conversationId: latest?.id ?? randomId() };
      if (!latest) await insertConversation(transaction, successor);
      await makeCurrent(transaction, successor);
    });
    this.publish(conversation, { type: 'deleted', conversationId: id });
  }

  /** Up to `limit` events, starting exactly where `after` leaves off. */
  async events(conversation: Conversation, after: number, limit: number): Promise<NumberedEvent[]> {
    const { database, workspaceId: workspace_id } = this.scope;
    const running = await database
      .selectFrom('runs')
      .select(['id', 'owner'])
      .where((run) => run.and({ workspace_id, conversation_id: conversation.conversationId }))
      .where(isRunning)
      .executeTakeFirst();
    // The journal is read first, so a delta that is filed meanwhile is found twice and not never.
    const journaled = running ? await readJournal(database, running.id, running.owner) : [];
    const filed = await readEvents(eventsAfter(database, conversation, after).limit(limit));
    const unfiled = remainderAfter(filed.at(-1)?.seq ?? after, journaled);
    return [...remainderAfter(after, filed), ...unfiled].slice(0, limit);
  }

  /** The messages up to and including the event numbered `through`. */
  async history(conversation: Conversation, through: number): Promise<AgentMessage[]> {
    const query = eventsAfter(this.scope.database, conversation, 0).where('seq', '<=', through).where(isMessage);
    return (await readEvents(query)).flatMap(({ event }) => (event.type === 'message' ? event.message : []));
  }

  publish(conversation: Conversation, notice: Notice): void {
    this.scope.notifier.publish(conversation, notice);
  }

  /** To what concerns the conversation or its page. Answers the function that unsubscribes. */
  subscribe(conversation: Conversation, listener: (notice: Notice) => void): () => void {
    return this.scope.notifier.subscribe(conversation, (notice) => {
      if (!('conversationId' in notice) || notice.conversationId === conversation.conversationId) listener(notice);
    });
  }

  private summaries(): SelectQueryBuilder<Tables, 'conversations', ConversationSummary> {
    const status = sql<ConversationSummary['status']>`coalesce((
      select status from runs
      where workspace_id = conversations.workspace_id and conversation_id = conversations.id
        and status in ('running', 'waiting')), 'idle')`;
    return this.scope.database
      .selectFrom('conversations')
      .select(['id', 'title', 'page_id as pageId', 'updated_at as updatedAt', status.as('status')])
      .where('workspace_id', '=', this.scope.workspaceId);
  }
}

export async function insertConversation(
  database: Database,
  conversation: Conversation,
  workflow_id?: string,
): Promise<void> {
  const { workspaceId: workspace_id, conversationId: id, pageId: page_id } = conversation;
  await database
    .insertInto('conversations')
    .values({ workspace_id, id, page_id, workflow_id, title: '', updated_at: Date.now() })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Makes its page, if it has one, open with this conversation. Answers the page's revision. */
export async function makeCurrent(database: Database, conversation: Conversation): Promise<number> {
  const { workspaceId: workspace_id, conversationId, pageId } = conversation;
  if (pageId === null) return 0;
  const page = await database
    .updateTable('pages')
    .set({ conversation_id: conversationId })
    .where((row) => row.and({ workspace_id, id: pageId }))
    .returning('revision')
    .executeTakeFirst();
  return (page ?? notFound('page', pageId)).revision;
}
