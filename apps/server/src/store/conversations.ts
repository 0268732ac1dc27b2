import type { AgentMessage } from '@mortise/agent';
import { randomId } from '../random-id.ts';
import { notFound, Refusal } from '../refusal.ts';
import { type Conversation, eventsAfter, readEvents } from './event-rows.ts';
import { type NumberedEvent, remainderAfter } from './numbering.ts';
import type { Scope } from './store.ts';
import { isMessage, isRunning } from './tables.ts';

/** A workspace's conversations and their event logs. */
export class ConversationStore {
  private readonly scope: Scope;

  constructor(scope: Scope) {
    this.scope = scope;
  }

  /** Starts a conversation, which becomes the page's current one. */
  async create(pageId: string): Promise<string> {
    const { database, workspaceId: workspace_id } = this.scope;
    const id = randomId();
    await database.transaction().execute(async (transaction) => {
      const running = await transaction
        .selectFrom('runs')
        .innerJoin('pages', (join) =>
          join
            .onRef('pages.workspace_id', '=', 'runs.workspace_id')
            .onRef('pages.conversation_id', '=', 'runs.conversation_id'),
        )
        .select('runs.id')
        .where((run) => run.and({ 'pages.workspace_id': workspace_id, 'pages.id': pageId }))
        .where(isRunning)
        .executeTakeFirst();
      // Its run would go on editing the page where nobody could see or stop it.
      if (running) throw new Refusal('run_in_progress', 'The agent is at work. Stop it before you start afresh.');

      const { numUpdatedRows } = await transaction
        .updateTable('pages')
        .set({ conversation_id: id })
        .where((page) => page.and({ workspace_id, id: pageId }))
        .executeTakeFirst();
      if (!numUpdatedRows) notFound('page', pageId);
      await transaction
        .insertInto('conversations')
        .values({ workspace_id, id, page_id: pageId, created_at: Date.now() })
        .execute();
    });
    return id;
  }

  async get(id: string): Promise<Conversation> {
    const conversation = await this.scope.database
      .selectFrom('conversations')
      .select(['workspace_id as workspaceId', 'page_id as pageId', 'id as conversationId'])
      .where((row) => row.and({ workspace_id: this.scope.workspaceId, id }))
      .executeTakeFirst();
    return conversation ?? notFound('conversation', id);
  }

  /** Up to `limit` events, starting exactly where `after` leaves off. */
  async events(conversation: Conversation, after: number, limit: number): Promise<NumberedEvent[]> {
    return remainderAfter(after, await readEvents(eventsAfter(this.scope.database, conversation, after).limit(limit)));
  }

  /** The messages up to and including the event numbered `through`. */
  async history(conversation: Conversation, through: number): Promise<AgentMessage[]> {
    const query = eventsAfter(this.scope.database, conversation, 0).where('seq', '<=', through).where(isMessage);
    return (await readEvents(query)).flatMap(({ event }) => (event.type === 'message' ? event.message : []));
  }
}
