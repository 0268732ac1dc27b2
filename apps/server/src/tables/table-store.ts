import type { Change } from '@mortise/agent';
import type { Author } from '@mortise/agent/documents';
import { answerRequest, type DataAnswers, DataRefused, type DataRequest, type Grant } from '@mortise/pages';
import { randomId } from '../random-id.ts';
import { Refusal, type RefusalCode } from '../refusal.ts';
import type { Topic } from '../store/notifier.ts';
import { signed } from '../store/signed.ts';
import type { Scope } from '../store/store.ts';
import type { Database } from '../store/tables.ts';
import { inSnapshot, inTurn } from '../store/transactions.ts';
import { CommitLog } from './commit-log.ts';
import { Records, type StoredTable } from './records.ts';
import { describeStep } from './steps.ts';
import { TableBatch } from './table-batch.ts';

export interface Origin {
  author: Author;
  /** What is undone together. Without it, the batch is a turn of its own. */
  turn?: string;
}

export interface Committed<Result> {
  result: Result;
  turn: string;
  changes: Change[];
}

const CODES: Record<DataRefused['reason'], RefusalCode> = {
  invalid: 'edit_refused',
  forbidden: 'forbidden',
  missing: 'not_found',
  too_large: 'too_large',
  would_discard: 'would_discard',
};

const READS: DataRequest['verb'][] = ['describe', 'list', 'summarise'];

/** A workspace's data tables. */
export class TableStore {
  readonly log: CommitLog;
  private readonly scope: Scope;
  /** Tables belong to no one page. */
  private readonly topic: Topic;

  constructor(scope: Scope) {
    this.scope = scope;
    this.log = new CommitLog(scope.database, scope.workspaceId);
    this.topic = { workspaceId: scope.workspaceId, pageId: '*' };
  }

  /** By name. */
  schemas(): Promise<StoredTable[]> {
    return new Records(this.scope.database, this.scope.workspaceId).tables();
  }

  /** Answers a request if the grants allow it. Parse one that comes from outside with `dataRequest` first. */
  async answer<Request extends DataRequest>(
    request: Request,
    grants: readonly Grant[],
    author: Author,
  ): Promise<DataAnswers[Request['verb']]> {
    const work = async (batch: TableBatch): Promise<unknown> =>
      answerRequest(batch, await batch.records.table(request.table), request, grants);
    const result = READS.includes(request.verb)
      ? await this.read(work)
      : (await this.transact({ author }, work)).result;
    return result as DataAnswers[Request['verb']];
  }

  /** For `work` that changes nothing, and so need not wait its turn. */
  read<Result>(work: (batch: TableBatch) => Promise<Result>): Promise<Result> {
    const { database, workspaceId } = this.scope;
    return inSnapshot(database, (transaction) => work(new TableBatch(new Records(transaction, workspaceId)))).catch(
      refuse,
    );
  }

  /** The one way to change tables: all of `work` or none of it, logged with its inverse, and then announced. */
  async transact<Result>(
    { author, turn: given }: Origin,
    work: (batch: TableBatch, log: CommitLog, transaction: Database) => Promise<Result>,
  ): Promise<Committed<Result>> {
    const { database, workspaceId, writer, notifier } = this.scope;
    // The tool call goes to disk before its commit, so that no crash leaves a change that the history lacks.
    if (given) await writer.flush();
    const turn = given ?? randomId();
    const { steps, ...committed } = await inTurn(database, `mortise: tables of ${workspaceId}`, async (transaction) => {
      const [batch, log] = [
        new TableBatch(new Records(transaction, workspaceId)),
        new CommitLog(transaction, workspaceId),
      ];
      const result = await work(batch, log, transaction);
      const { steps } = batch;
      const changes = steps.map(describeStep);
      if (steps.length > 0) {
        await writer.vouch(transaction, given);
        await log.append(signed({ turn, author, changes, steps }, this.scope));
      }
      return { result, turn, changes, steps };
    }).catch(refuse);
    for (const table of new Set(steps.map((step) => step.table)))
      notifier.publish(this.topic, { type: 'table', table });
    return committed;
  }

  /** Calls back with a table's name once a change to it is stored. Answers the function that unsubscribes. */
  subscribe(listener: (table: string) => void): () => void {
    return this.scope.notifier.subscribe(this.topic, (notice) => {
      if (notice.type === 'table') listener(notice.table);
      if (notice.type !== 'missed') return;
      // If the store cannot be reached, `missed` comes again once it can.
      this.schemas().then(
        (tables) => tables.map(({ name }) => listener(name)),
        () => {},
      );
    });
  }
}

function refuse(error: unknown): never {
  throw error instanceof DataRefused ? new Refusal(CODES[error.reason], error.message) : error;
}
