import type { AgentEvent } from '@mortise/agent';
import { type DeleteQueryBuilder, type DeleteResult, type SelectQueryBuilder, sql } from 'kysely';
import type { Topic } from './notifier.ts';
import { DELTA_TYPES, type NumberedEvent, pushMerged } from './numbering.ts';
import { type Database, isMessage, type Tables } from './tables.ts';
import { isPostgres } from './transactions.ts';

export interface Conversation extends Topic {
  conversationId: string;
}

type EventQuery = SelectQueryBuilder<Tables, 'events', { seq: number; body: string }>;

/** Well within every database's limit on parameters. */
const ROWS_PER_STATEMENT = 500;

/** A conversation's events after `seq`, oldest first, to be narrowed and passed to `readEvents`. */
export function eventsAfter(database: Database, conversation: Conversation, seq: number): EventQuery {
  return database
    .selectFrom('events')
    .select(['seq', 'body'])
    .where('workspace_id', '=', conversation.workspaceId)
    .where('conversation_id', '=', conversation.conversationId)
    .where('seq', '>', seq)
    .orderBy('seq');
}

export async function readEvents(query: EventQuery): Promise<NumberedEvent[]> {
  return (await query.execute()).map(({ seq, body }) => ({ seq, event: JSON.parse(body) }));
}

export async function lastSeq(database: Database, conversation: Conversation): Promise<number> {
  const newest = eventsAfter(database, conversation, 0).clearOrderBy().orderBy('seq', 'desc').limit(1);
  return (await newest.executeTakeFirst())?.seq ?? 0;
}

/** Whoever adds to a log or changes the state of its runs holds this first, so that numbers are given once. */
export async function lockLogs(transaction: Database, conversations: readonly Conversation[]): Promise<void> {
  if (!isPostgres(transaction)) return;
  const workspaces = conversations.map(({ workspaceId }) => workspaceId);
  const ids = conversations.map(({ conversationId }) => conversationId);
  await sql`
    select from conversations where (workspace_id, id) in (select * from unnest(${workspaces}::text[], ${ids}::text[]))
    order by id for no key update`.execute(transaction);
}

export async function insertEvents(
  database: Database,
  batches: readonly { conversation: Conversation; events: readonly NumberedEvent[] }[],
): Promise<void> {
  const rows = batches.flatMap(({ conversation, events }) =>
    events.map(({ seq, event }) => ({
      workspace_id: conversation.workspaceId,
      conversation_id: conversation.conversationId,
      seq,
      type: event.type,
      words: wordsOf(event),
      body: JSON.stringify(event),
    })),
  );
  for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
    const values = rows.slice(start, start + ROWS_PER_STATEMENT);
    await database.insertInto('events').values(values).execute();
  }
}

function wordsOf(event: AgentEvent): string | null {
  if (event.type !== 'message') return null;
  const { message } = event;
  const said = message.role === 'assistant' || (message.role === 'user' && !message.note);
  return said ? message.content.toLowerCase() : null;
}

/** Takes what followed `after` out of the history. No chat draws a `message` event, so readers miss nothing. */
export async function forgetMessages(database: Database, conversation: Conversation, after: number): Promise<void> {
  await deleteAfter(database, conversation, after).where(isMessage).execute();
}

/** Joins the deltas that were stored piece by piece while they streamed. */
export async function mergeStoredDeltas(database: Database, conversation: Conversation, after: number): Promise<void> {
  const pieces = await readEvents(eventsAfter(database, conversation, after).where('type', 'in', DELTA_TYPES));
  const events: NumberedEvent[] = [];
  for (const piece of pieces) pushMerged(events, piece);
  if (events.length === pieces.length) return;
  await deleteAfter(database, conversation, after).where('type', 'in', DELTA_TYPES).execute();
  await insertEvents(database, [{ conversation, events }]);
}

function deleteAfter(
  database: Database,
  conversation: Conversation,
  seq: number,
): DeleteQueryBuilder<Tables, 'events', DeleteResult> {
  return database
    .deleteFrom('events')
    .where('workspace_id', '=', conversation.workspaceId)
    .where('conversation_id', '=', conversation.conversationId)
    .where('seq', '>', seq);
}
