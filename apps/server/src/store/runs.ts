import type { AgentEvent, UserMessage } from '@mortise/agent';
import { randomId } from '../random-id.ts';
import { notFound, Refusal } from '../refusal.ts';
import { type Conversation, eventsAfter, insertEvents, lastSeq, readEvents } from './event-rows.ts';
import type { Run, RunLog } from './event-writer.ts';
import type { Scope } from './store.ts';

/** A workspace's runs. A conversation has one running run at most, which is the only writer of its log. */
export class RunStore {
  private readonly scope: Scope;

  constructor(scope: Scope) {
    this.scope = scope;
  }

  /** Stores a run together with its first two events: `run_start` and the user's message. */
  async begin(conversation: Conversation, request: UserMessage): Promise<{ run: Run; log: RunLog }> {
    const { database, notifier, writer, workspaceId: workspace_id } = this.scope;
    const { conversationId, pageId } = conversation;
    const id = randomId();
    const opening: AgentEvent[] = [
      { type: 'run_start', runId: id, request },
      { type: 'message', message: request },
    ];
    const { run, events } = await database.transaction().execute(async (transaction) => {
      const page = await transaction
        .selectFrom('pages')
        .select('revision')
        .where((row) => row.and({ workspace_id, id: pageId }))
        .executeTakeFirst();
      const afterRevision = (page ?? notFound('page', pageId)).revision;
      const afterSeq = await lastSeq(transaction, conversation);
      const { numInsertedOrUpdatedRows } = await transaction
        .insertInto('runs')
        .values({
          workspace_id,
          id,
          conversation_id: conversationId,
          status: 'running',
          after_seq: afterSeq,
          after_revision: afterRevision,
          started_at: Date.now(),
        })
        .onConflict((conflict) => conflict.doNothing())
        .executeTakeFirst();
      if (!numInsertedOrUpdatedRows) {
        throw new Refusal('run_in_progress', 'The agent is still on the last message. Wait for it, or stop it.');
      }
      const events = opening.map((event, index) => ({ seq: afterSeq + index + 1, event }));
      await insertEvents(transaction, [{ conversation, events }]);
      return { run: { ...conversation, id, afterSeq, afterRevision }, events };
    });
    notifier.publish(conversation, { type: 'events', conversationId, events });
    return { run, log: writer.open(run, run.afterSeq + events.length) };
  }

  /** Takes over the log of a run whose process is gone. */
  async adopt(run: Run): Promise<{ log: RunLog; eventsSoFar: AgentEvent[] }> {
    const events = await readEvents(eventsAfter(this.scope.database, run, run.afterSeq));
    const log = this.scope.writer.open(run, events.at(-1)?.seq ?? run.afterSeq);
    return { log, eventsSoFar: events.map(({ event }) => event) };
  }

  async get(id: string): Promise<Run & { running: boolean }> {
    const row = await this.scope.database
      .selectFrom('runs')
      .innerJoin('conversations', (join) =>
        join
          .onRef('conversations.workspace_id', '=', 'runs.workspace_id')
          .onRef('conversations.id', '=', 'runs.conversation_id'),
      )
      .select(['runs.workspace_id as workspaceId', 'page_id as pageId', 'conversation_id as conversationId'])
      .select(['after_seq as afterSeq', 'after_revision as afterRevision', 'status'])
      .where((run) => run.and({ 'runs.workspace_id': this.scope.workspaceId, 'runs.id': id }))
      .executeTakeFirst();
    const { status, ...run } = row ?? notFound('run', id);
    return { ...run, id, running: status === 'running' };
  }
}
