import { type AgentEvent, messageOf } from '@mortise/agent';
import { type Conversation, insertEvents, mergeStoredDeltas } from './event-rows.ts';
import type { Notifier } from './notifier.ts';
import { isDelta, type NumberedEvent, pushMerged, spanOf } from './numbering.ts';
import { type Database, isRunning } from './tables.ts';

export interface Run extends Conversation {
  id: string;
  /** Where the conversation's log and the page stood before the run. */
  afterSeq: number;
  afterRevision: number;
}

/** Adds an event to a run's log. A `run_end` also ends the run. */
export type RunLog = (event: AgentEvent) => void;

/** Shorter than a reader can notice, and long enough that many runs share one write to disk. */
const DELTA_WAIT_MS = 30;
const RETRY_WAIT_MS = 1000;

/**
 * Stores the events of all runs in shared transactions, and announces them afterwards. Nobody ever sees an
 * event that a crash could take back, so a number means the same to a reader before and after a restart.
 */
export class EventWriter {
  private readonly database: Database;
  private readonly notifier: Notifier;
  private pending = new Map<Run, NumberedEvent[]>();
  private writing: Promise<unknown> = Promise.resolve();
  private scheduled?: { timer: NodeJS.Timeout; wait: number };

  constructor(database: Database, notifier: Notifier) {
    this.database = database;
    this.notifier = notifier;
  }

  /** Continues a run's log, whose last event so far is numbered `lastSeq`. */
  open(run: Run, lastSeq: number): RunLog {
    let seq = lastSeq;
    return (event) => {
      const span = spanOf(event);
      if (span === 0) return;
      seq += span;
      const events = this.pending.get(run) ?? [];
      pushMerged(events, { seq, event });
      this.pending.set(run, events);
      this.schedule(isDelta(event) ? DELTA_WAIT_MS : 0);
    };
  }

  /** Resolves once every event so far is on disk. If it rejects, they are kept and tried again. */
  flush(): Promise<void> {
    const written = this.writing.then(() => this.writePending());
    this.writing = written.catch(() => {});
    return written;
  }

  private schedule(wait: number): void {
    if (this.scheduled && this.scheduled.wait <= wait) return;
    clearTimeout(this.scheduled?.timer);
    const report = (error: unknown): void => console.error(`Events could not be stored yet: ${messageOf(error)}`);
    this.scheduled = { wait, timer: setTimeout(() => this.flush().catch(report), wait) };
  }

  private async writePending(): Promise<void> {
    clearTimeout(this.scheduled?.timer);
    this.scheduled = undefined;
    const batch = this.pending;
    if (batch.size === 0) return;
    this.pending = new Map();
    try {
      const stored = await this.database.transaction().execute((transaction) => store(transaction, batch));
      for (const { conversation, events } of stored) {
        this.notifier.publish(conversation, { type: 'events', conversationId: conversation.conversationId, events });
      }
    } catch (error) {
      for (const [run, events] of batch) this.pending.set(run, [...events, ...(this.pending.get(run) ?? [])]);
      this.schedule(RETRY_WAIT_MS);
      throw error;
    }
  }
}

async function store(
  transaction: Database,
  batch: Map<Run, NumberedEvent[]>,
): Promise<{ conversation: Run; events: NumberedEvent[] }[]> {
  // A run whose conversation was deleted has nowhere to write, and must not fail the others' transaction.
  const running = await transaction.selectFrom('runs').select('id').where(isRunning).execute();
  const runningIds = new Set(running.map(({ id }) => id));
  const stored = [...batch].flatMap(([run, events]) => (runningIds.has(run.id) ? { conversation: run, events } : []));
  await insertEvents(transaction, stored);

  for (const { conversation: run, events } of stored) {
    const last = events.at(-1)?.event;
    if (last?.type !== 'run_end') continue;
    await mergeStoredDeltas(transaction, run, run.afterSeq);
    await transaction
      .updateTable('runs')
      .set({ status: last.status, ...(last.status !== 'waiting' && { pause: null }) })
      .where('workspace_id', '=', run.workspaceId)
      .where('id', '=', run.id)
      .execute();
  }
  return stored;
}
