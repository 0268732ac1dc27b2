import type { AgentEvent, Answer, RunEnd, RunState, UserMessage, WaitRequest } from '@mortise/agent';
import type { LoggedEvent } from '@mortise/chat';
import type { Inspection } from '@mortise/pages';
import { type Selectable, sql, type UpdateQueryBuilder, type UpdateResult } from 'kysely';
import type { Pause } from '../agent/run-turn.ts';
import { randomId } from '../random-id.ts';
import { notFound, Refusal } from '../refusal.ts';
import { makeCurrent } from './conversations.ts';
import { readJournal, sweepJournal } from './delta-journal.ts';
import {
  type Conversation,
  eventsAfter,
  forgetMessages,
  insertEvents,
  lastSeq,
  lockLogs,
  readEvents,
} from './event-rows.ts';
import type { Run, RunLog } from './event-writer.ts';
import type { Notice } from './notifier.ts';
import { type NumberedEvent, remainderAfter } from './numbering.ts';
import type { Scope } from './store.ts';
import { type Database, isMessage, isRunning, type Tables } from './tables.ts';
import { inTransaction } from './transactions.ts';

/** A run that this process may now carry out, with its opening events already stored. */
export interface OpenRun {
  run: Run;
  log: RunLog;
}

export type StoredRun = Run & Pick<Selectable<Tables['runs']>, 'status' | 'continues'> & { wroteAtSeq: number | null };

export interface Opening {
  title?: string;
  replaces?: StoredRun;
  /** The interrupted run to take up, and what the model is told of it. */
  continues?: { run: Run; note: UserMessage };
}

type StoredPause = Pause & { end: RunEnd };
type Append = (...events: LoggedEvent[]) => number;

/**
 * A workspace's runs. A conversation has one run at most that is running or waiting. While one runs, it is the
 * only writer of the log. One that waits is a row and nothing more, so it outlives the process.
 */
export class RunStore {
  private readonly scope: Scope;

  constructor(scope: Scope) {
    this.scope = scope;
  }

  /**
   * Stores a run together with its first two events: `run_start` and the user's message. A run that waits ends
   * unanswered. The run that it `replaces`, and every later one, leaves the history.
   */
  async begin(
    conversation: Conversation,
    request: UserMessage,
    { title = '', replaces, continues }: Opening = {},
  ): Promise<OpenRun> {
    const { workspaceId: workspace_id, conversationId } = conversation;
    const id = randomId();
    const { run, seq } = await this.change(conversation, async (transaction, append) => {
      if (continues) await checkIsLatest(transaction, continues.run);
      const { numUpdatedRows } = await transaction
        .updateTable('conversations')
        .set({ updated_at: Date.now(), title: sql`coalesce(nullif(title, ''), ${title})` })
        .where((row) => row.and({ workspace_id, id: conversationId }))
        .executeTakeFirst();
      if (!numUpdatedRows) notFound('conversation', conversationId);
      const afterRevision = await makeCurrent(transaction, conversation);
      const pause = await takePause(transaction, conversation, 'cancelled');
      if (continues) append({ type: 'message', message: continues.note });
      const afterSeq = append(...(pause ? unanswered(replaces ? { ...pause, closing: [] } : pause) : []));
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
          owner: this.scope.writer.owner,
          // A turn in place of a continuation has the same history, and so the same writes behind it.
          continues: continues?.run.id ?? replaces?.continues,
        })
        .onConflict((conflict) => conflict.doNothing())
        .executeTakeFirst();
      if (!numInsertedOrUpdatedRows) {
        throw new Refusal('run_in_progress', 'The agent is still on the last message. Wait for it, or stop it.');
      }
      if (replaces) {
        await requestOf(transaction, replaces);
        await forgetMessages(transaction, conversation, replaces.afterSeq);
      }
      const seq = append(
        { type: 'run_start', runId: id, request, replaces: replaces?.id },
        { type: 'message', message: request },
      );
      return { run: { ...conversation, id, afterSeq, afterRevision }, seq };
    });
    return { run, log: this.scope.writer.open(run, seq) };
  }

  /** Keeps what a running run needs in order to go on. The `run_end` that follows makes it wait. */
  async keepPause(run: Run, pause: StoredPause): Promise<void> {
    await this.update(run)
      .set({ pause: JSON.stringify(pause) })
      .where(isRunning)
      .execute();
  }

  /** Sets a waiting run running again. Of two answers only one gets it, so an approved tool runs once. */
  async resume(run: Run, callId: string, answer: Answer): Promise<OpenRun & { state: RunState }> {
    const { writer } = this.scope;
    const { seq, state } = await this.change(run, async (transaction, append) => {
      const pause = await takePause(transaction, run, 'running', run.id);
      checkAnswer(pause?.waitingFor, callId, answer);
      await this.update(run, transaction).set({ owner: writer.owner }).execute();
      const seq = append({ type: 'run_start', runId: run.id, request: await requestOf(transaction, run) });
      return { seq, state: (pause as Pause).state };
    });
    return { run, log: writer.open(run, seq), state };
  }

  /** Hands an answer to a call that asked in mid-flight, in whichever process holds that call. */
  async passAnswer(run: Run, callId: string, answer: Answer): Promise<void> {
    const last = await this.lastMove(run);
    checkAnswer(last?.event.type === 'waiting' ? last.event.request : undefined, callId, answer);
    const notice: Notice = { type: 'answer', runId: run.id, callId, answer: String(answer) };
    await this.update(run)
      .set({ form_answer: JSON.stringify({ seq: last?.seq, notice }) })
      .execute();
    this.scope.notifier.publish(run, notice);
  }

  /** What the process that runs it has been told and has yet to act on. */
  async pendingNotice(run: Run): Promise<Notice | undefined> {
    const { database, workspaceId: workspace_id, writer } = this.scope;
    const row = await database
      .selectFrom('runs')
      .select('form_answer')
      .where((row) => row.and({ workspace_id, id: run.id, owner: writer.owner }))
      .where('stopped_at', 'is', null)
      .executeTakeFirst();
    if (!row) return { type: 'cancel', runId: run.id };
    const answered = row.form_answer && JSON.parse(row.form_answer);
    return answered && answered.seq === (await this.lastMove(run))?.seq ? answered.notice : undefined;
  }

  /** Hands what a browser found to the run's check, in whichever process it waits. */
  passInspection(run: Run, callId: string, inspection: Inspection): void {
    this.scope.notifier.publish(run, { type: 'inspection', callId, inspection });
  }

  /** Stops a run, whether it runs, waits or is about to wait. */
  async cancel(run: Run): Promise<void> {
    await this.update(run).set({ stopped_at: Date.now() }).execute();
    this.scope.notifier.publish(run, { type: 'cancel', runId: run.id });
    await this.endWaitIfStopped(run);
  }

  /** Both who stops a run and who makes it wait call this, so it ends unanswered whichever comes last. */
  async endWaitIfStopped(run: Run): Promise<void> {
    await this.scope.writer.flush();
    await this.change(run, async (transaction, append) => {
      const stopped = await transaction
        .selectFrom('runs')
        .select('id')
        .where((row) => row.and({ workspace_id: run.workspaceId, id: run.id }))
        .where('stopped_at', 'is not', null)
        .executeTakeFirst();
      const pause = stopped && (await takePause(transaction, run, 'cancelled', run.id));
      if (pause) append(...unanswered(pause));
    });
  }

  /** Takes over the log of a run whose process is gone. Of several processes that try, one gets it. */
  async adopt(run: Run, from: string | null): Promise<{ log: RunLog; eventsSoFar: AgentEvent[] } | undefined> {
    const { writer } = this.scope;
    const events = await this.change(run, async (transaction) => {
      const { numUpdatedRows } = await this.update(run, transaction)
        .set({ owner: writer.owner })
        .where(isRunning)
        .where('owner', from ? '=' : 'is', from)
        .executeTakeFirst();
      if (!numUpdatedRows) return undefined;
      const unfiled = remainderAfter(await lastSeq(transaction, run), await readJournal(transaction, run.id, from));
      await insertEvents(transaction, [{ conversation: run, events: unfiled }]);
      await sweepJournal(transaction);
      return readEvents(eventsAfter(transaction, run, run.afterSeq));
    });
    if (!events) return undefined;
    return { log: writer.open(run, events.at(-1)?.seq ?? run.afterSeq), eventsSoFar: events.map(({ event }) => event) };
  }

  /** Of a run that was interrupted: all its events, the last of which says so. */
  async eventsUntilInterrupted(run: Run): Promise<NumberedEvent[]> {
    const events = await readEvents(eventsAfter(this.scope.database, run, run.afterSeq));
    return events.slice(
      0,
      events.findIndex(({ event }) => event.type === 'run_end' && event.status === 'interrupted') + 1,
    );
  }

  async get(id: string): Promise<StoredRun> {
    return (await this.find(id)) ?? notFound('run', id);
  }

  find(id: string): Promise<StoredRun | undefined> {
    return this.scope.database
      .selectFrom('runs')
      .innerJoin('conversations', (join) =>
        join
          .onRef('conversations.workspace_id', '=', 'runs.workspace_id')
          .onRef('conversations.id', '=', 'runs.conversation_id'),
      )
      .select(['runs.workspace_id as workspaceId', 'page_id as pageId', 'conversation_id as conversationId'])
      .select(['runs.id', 'after_seq as afterSeq', 'after_revision as afterRevision', 'status'])
      .select(['continues', 'wrote_at_seq as wroteAtSeq'])
      .where((run) => run.and({ 'runs.workspace_id': this.scope.workspaceId, 'runs.id': id }))
      .executeTakeFirst();
  }

  /** The conversation's run that is running or waiting, if it has one. */
  async unended(conversation_id: string): Promise<StoredRun | undefined> {
    const run = await this.scope.database
      .selectFrom('runs')
      .select('id')
      .where((row) => row.and({ workspace_id: this.scope.workspaceId, conversation_id }))
      .where('status', 'in', ['running', 'waiting'])
      .executeTakeFirst();
    return run && this.find(run.id);
  }

  /** For an undo, which must not race the run. A turn from outside has no run. */
  async findEnded(id: string): Promise<StoredRun | undefined> {
    const run = await this.find(id);
    if (run?.status !== 'running' && run?.status !== 'waiting') return run;
    throw new Refusal('run_in_progress', 'This run is still going. Stop it, then undo it.');
  }

  /** Resolves once every event logged so far is on disk. */
  flush(): Promise<void> {
    return this.scope.writer.flush();
  }

  /** The message that began a run. */
  request(run: Run): Promise<UserMessage> {
    return requestOf(this.scope.database, run);
  }

  private update(
    { id }: Run,
    database = this.scope.database,
  ): UpdateQueryBuilder<Tables, 'runs', 'runs', UpdateResult> {
    return database.updateTable('runs').where((row) => row.and({ workspace_id: this.scope.workspaceId, id }));
  }

  /** The last event that opened or closed a question. */
  private async lastMove(run: Run): Promise<NumberedEvent | undefined> {
    const moves = eventsAfter(this.scope.database, run, run.afterSeq).where('type', 'in', [
      'waiting',
      'tool_executing',
      'run_start',
    ]);
    return (await readEvents(moves.clearOrderBy().orderBy('seq', 'desc').limit(1)))[0];
  }

  /** Changes a conversation's runs and log together, and then announces the new events. `append` answers the last number. */
  private async change<Result>(
    conversation: Conversation,
    work: (transaction: Database, append: Append) => Promise<Result>,
  ): Promise<Result> {
    const { result, events } = await inTransaction(this.scope.database, async (transaction) => {
      await lockLogs(transaction, [conversation]);
      const events: { seq: number; event: LoggedEvent }[] = [];
      let seq = await lastSeq(transaction, conversation);
      const result = await work(transaction, (...added) => {
        for (const event of added) events.push({ seq: ++seq, event });
        return seq;
      });
      await insertEvents(transaction, [{ conversation, events }]);
      return { result, events };
    });
    const { conversationId } = conversation;
    if (events.length > 0) this.scope.notifier.publish(conversation, { type: 'events', conversationId, events });
    return result;
  }
}

/** Takes a conversation's waiting run out of its wait, provided that it is the run `id`, if one is given. */
async function takePause(
  transaction: Database,
  { workspaceId: workspace_id, conversationId: conversation_id }: Conversation,
  status: 'running' | 'cancelled',
  id?: string,
): Promise<StoredPause | undefined> {
  const waiting = { workspace_id, conversation_id, status: 'waiting' as const, ...(id && { id }) };
  const row = await transaction
    .selectFrom('runs')
    .select('pause')
    .where((run) => run.and(waiting))
    .executeTakeFirst();
  const { numUpdatedRows } = await transaction
    .updateTable('runs')
    .set({ status, pause: null })
    .where((run) => run.and(waiting))
    .executeTakeFirst();
  return numUpdatedRows && row?.pause ? JSON.parse(row.pause) : undefined;
}

async function checkIsLatest(transaction: Database, { workspaceId, conversationId, afterSeq }: Run): Promise<void> {
  const later = await transaction
    .selectFrom('runs')
    .select('id')
    .where((run) => run.and({ workspace_id: workspaceId, conversation_id: conversationId }))
    .where('after_seq', '>', afterSeq)
    .executeTakeFirst();
  if (later) throw new Refusal('not_interrupted', 'The conversation has gone on since. Send a new message instead.');
}

function unanswered({ closing, end }: StoredPause): AgentEvent[] {
  return [...closing.map((message) => ({ type: 'message' as const, message })), { ...end, status: 'cancelled' }];
}

function checkAnswer(waitingFor: WaitRequest | undefined, callId: string, answer: Answer): void {
  if (waitingFor?.call.id !== callId) {
    throw new Refusal('not_waiting', 'Nothing waits for this answer. It may have been answered or stopped already.');
  }
  const isApproval = waitingFor.kind === 'approval';
  if (isApproval !== (typeof answer === 'boolean')) {
    throw new Refusal('invalid_request', `answer: must be ${isApproval ? 'true or false' : 'text'}`);
  }
}

async function requestOf(database: Database, run: Run): Promise<UserMessage> {
  const second = eventsAfter(database, run, run.afterSeq)
    .where('seq', '=', run.afterSeq + 2)
    .where(isMessage);
  const [row] = await readEvents(second);
  if (row?.event.type === 'message') return row.event.message as UserMessage;
  throw new Refusal('not_found', 'That message is no longer in the conversation.');
}
