import type { AgentEvent } from '@mortise/agent';
import { log } from '../operations/log.ts';
import { randomId } from '../random-id.ts';
import { appendToJournal, trimJournal } from './delta-journal.ts';
import { type Conversation, insertEvents, lastSeq, lockLogs, mergeStoredDeltas } from './event-rows.ts';
import type { Notifier } from './notifier.ts';
import { isDelta, type NumberedEvent, pushMerged, remainderAfter, spanOf } from './numbering.ts';
import { type Database, isRunning } from './tables.ts';
import { inTransaction } from './transactions.ts';

export interface Run extends Conversation {
  id: string;
  /** Where the conversation's log and the page stood before the run. */
  afterSeq: number;
  afterRevision: number;
}

/** Adds an event to a run's log. A `run_end` also ends the run. */
export type RunLog = (event: AgentEvent) => void;

/** Shorter than a reader can notice, and long enough that many runs share one write to disk. */
const DELTA_WAIT_MS = 40;
/** Any other event is written at once, unless so many runs are under way that the writes would crowd them out. */
const RUNS_PER_MS_OF_WAIT = 20;
/** How long deltas stay in the journal. */
const FILING_MS = 2000;
const RETRY_WAIT_MS = 1000;

type Batch = Map<Run, NumberedEvent[]>;

/** A run's deltas that only the journal has, merged, with the number and the time of the first write that took any. */
interface Unfiled {
  deltas: NumberedEvent[];
  write: number;
  at: number;
}

/**
 * Stores the events of all runs in shared transactions, and announces them afterwards. Nobody ever sees an
 * event that a crash could take back, so a number means the same to a reader before and after a restart.
 */
export class EventWriter {
  /** Names this process as the owner of its runs. */
  readonly owner = randomId();
  private readonly database: Database;
  private readonly notifier: Notifier;
  private pending: Batch = new Map();
  /** The oldest first. */
  private readonly unfiled = new Map<Run, Unfiled>();
  private writes = 0;
  /** By id, the runs that are under way, with the number of the last event of each. */
  private readonly underWay = new Map<string, { run: Run; seq: number }>();
  /** A write that failed may have been stored all the same, if only its answer was lost. */
  private isInDoubt = false;
  private writing: Promise<unknown> = Promise.resolve();
  private scheduled?: { timer: NodeJS.Timeout; wait: number };

  constructor(database: Database, notifier: Notifier) {
    this.database = database;
    this.notifier = notifier;
  }

  /** Continues a run's log, whose last event so far is numbered `seq`. */
  open(run: Run, seq: number): RunLog {
    const position = { run, seq };
    this.underWay.set(run.id, position);
    return (event) => {
      const span = spanOf(event);
      if (span === 0) return;
      position.seq += span;
      if (event.type === 'run_end') this.underWay.delete(run.id);
      const events = this.pending.get(run) ?? [];
      pushMerged(events, { seq: position.seq, event });
      this.pending.set(run, events);
      this.schedule(Math.min(DELTA_WAIT_MS, isDelta(event) ? Infinity : this.underWay.size / RUNS_PER_MS_OF_WAIT));
    };
  }

  /**
   * For the transaction of a commit. If `turn` is a run of this process, it notes how far that run had come, and throws
   * if another process has ended it: one that stalled may wake up in mid-call.
   */
  async vouch(transaction: Database, turn: string | undefined): Promise<void> {
    const position = this.underWay.get(turn ?? '');
    if (!position) return;
    const { numUpdatedRows } = await transaction
      .updateTable('runs')
      .set({ wrote_at_seq: position.seq })
      .where((run) => run.and({ workspace_id: position.run.workspaceId, id: position.run.id, owner: this.owner }))
      .executeTakeFirst();
    if (!numUpdatedRows) throw new Error('This run has been ended or deleted, so it can change nothing more.');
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
    const report = (error: unknown): void => log('error', 'Events could not be stored yet.', { error });
    this.scheduled = { wait, timer: setTimeout(() => this.flush().catch(report), wait) };
  }

  private async writePending(): Promise<void> {
    clearTimeout(this.scheduled?.timer);
    this.scheduled = undefined;
    const batch = this.pending;
    if (batch.size === 0) return;
    this.pending = new Map();
    this.writes++;
    const toFile = this.dueForFiling(batch);
    try {
      const own = await inTransaction(this.database, (transaction) => this.store(transaction, batch, toFile));
      for (const run of toFile.keys()) this.unfiled.delete(run);
      for (const [run, events] of batch) {
        const { id: runId, conversationId } = run;
        if (!toFile.has(run)) this.keepUnfiled(run, events);
        if (this.isInDoubt) this.notifier.publish(run, { type: 'missed' });
        this.notifier.publish(
          run,
          own.has(runId) ? { type: 'events', conversationId, events } : { type: 'cancel', runId },
        );
      }
      this.isInDoubt = false;
    } catch (error) {
      this.isInDoubt = true;
      for (const [run, events] of batch) this.pending.set(run, [...events, ...(this.pending.get(run) ?? [])]);
      this.schedule(RETRY_WAIT_MS);
      throw error;
    }
  }

  /** All that goes into `events` with this batch. The rest of it goes into the journal. */
  private dueForFiling(batch: Batch): Batch {
    const due: Batch = new Map();
    const oldest = this.isInDoubt ? Infinity : performance.now() - FILING_MS;
    for (const [run, { deltas, at }] of this.unfiled) {
      if (at > oldest) break;
      due.set(run, deltas);
    }
    for (const [run, events] of batch) {
      if (!due.has(run) && !this.isInDoubt && events.every(({ event }) => isDelta(event))) continue;
      const all = [...(this.unfiled.get(run)?.deltas ?? [])];
      for (const event of events) pushMerged(all, event);
      due.set(run, all);
    }
    return due;
  }

  private keepUnfiled(run: Run, deltas: NumberedEvent[]): void {
    const unfiled = this.unfiled.get(run) ?? { deltas: [], write: this.writes, at: performance.now() };
    for (const delta of deltas) pushMerged(unfiled.deltas, delta);
    this.unfiled.set(run, unfiled);
  }

  /** Answers the ids of this process's runs. One that was deleted, or ended by another process, has nowhere to write. */
  private async store(transaction: Database, batch: Batch, toFile: Batch): Promise<Set<string>> {
    await lockLogs(transaction, [...batch.keys(), ...toFile.keys()]);
    const rows = await transaction
      .selectFrom('runs')
      .select('id')
      .where(isRunning)
      .where('owner', '=', this.owner)
      .execute();
    const own = new Set(rows.map(({ id }) => id));

    const journaled = [...batch].filter(([run]) => own.has(run.id) && !toFile.has(run));
    const [, firstLeft] = [...this.unfiled].find(([run]) => !toFile.has(run)) ?? [];
    await trimJournal(transaction, this.owner, firstLeft?.write ?? this.writes);
    await appendToJournal(
      transaction,
      this.owner,
      this.writes,
      journaled.map(([run, deltas]) => [run.id, deltas]),
    );

    const stored: Batch = new Map();
    for (const [run, events] of toFile) {
      if (!own.has(run.id)) continue;
      stored.set(run, this.isInDoubt ? remainderAfter(await lastSeq(transaction, run), events) : events);
    }
    await insertEvents(
      transaction,
      [...stored].map(([conversation, events]) => ({ conversation, events })),
    );

    for (const [run, events] of stored) {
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
    return own;
  }
}
