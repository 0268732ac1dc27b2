import { type PublicAddress, workspaceIdAt } from '../accounts/public-addresses.ts';
import { StoredRecords } from '../mcp/stored-records.ts';
import { PublicationStore } from '../publishing/publication-store.ts';
import { TableStore } from '../tables/table-store.ts';
import { Meter } from '../usage/meter.ts';
import { UsageStore } from '../usage/usage-store.ts';
import type { JobQueue } from '../workflows/engine/queue.ts';
import { Approvals } from '../workflows/store/approvals.ts';
import { WorkflowBacklog } from '../workflows/store/backlog.ts';
import { WorkflowDrafts } from '../workflows/store/drafts.ts';
import { RunHistory } from '../workflows/store/history.ts';
import { Releases } from '../workflows/store/releases.ts';
import { WorkflowRuns } from '../workflows/store/run-store.ts';
import { type RunWrites, runWrites } from '../workflows/store/run-writes.ts';
import { ConversationStore } from './conversations.ts';
import { EventWriter } from './event-writer.ts';
import type { Notifier } from './notifier.ts';
import { PageStore } from './pages.ts';
import { RunStore } from './runs.ts';
import { type Database, isRunning } from './tables.ts';

/** What the parts of one workspace's store share. */
export interface Scope {
  workspaceId: string;
  /** The name of the person who is at work, for their commits. */
  member?: string;
  database: Database;
  notifier: Notifier;
  writer: EventWriter;
  runWrites: RunWrites;
  /** Absent in a process that starts no workflow runs. */
  queue?: JobQueue;
}

/** Everything that one workspace holds. No other workspace's records can be reached through it. */
export interface Workspace {
  id: string;
  pages: PageStore;
  conversations: ConversationStore;
  runs: RunStore;
  tables: TableStore;
  publications: PublicationStore;
  workflows: WorkflowDrafts;
  releases: Releases;
  workflowRuns: WorkflowRuns;
  runHistory: RunHistory;
  approvals: Approvals;
  mcpRecords: StoredRecords;
  meter: Meter;
}

export class Store {
  readonly backlog: WorkflowBacklog;
  readonly processId: string;
  readonly usage: UsageStore;
  readonly shared: Omit<Scope, 'workspaceId'>;

  constructor(database: Database, notifier: Notifier, queue?: JobQueue) {
    this.shared = {
      database,
      notifier,
      queue,
      writer: new EventWriter(database, notifier),
      runWrites: runWrites(database),
    };
    this.processId = this.shared.writer.owner;
    this.backlog = new WorkflowBacklog(database);
    this.usage = new UsageStore(database);
  }

  workspace(workspaceId: string, member?: string): Workspace {
    const scope = { ...this.shared, workspaceId, member };
    return {
      id: workspaceId,
      pages: new PageStore(scope),
      conversations: new ConversationStore(scope),
      runs: new RunStore(scope),
      tables: new TableStore(scope),
      publications: new PublicationStore(scope),
      workflows: new WorkflowDrafts(scope),
      releases: new Releases(scope),
      workflowRuns: new WorkflowRuns(scope),
      runHistory: new RunHistory(scope),
      approvals: new Approvals(scope),
      mcpRecords: new StoredRecords(scope),
      meter: new Meter(this.usage, workspaceId),
    };
  }

  async workspaceAt(address: PublicAddress): Promise<Workspace | undefined> {
    const id = await workspaceIdAt(this.shared.database, address);
    return id === undefined ? undefined : this.workspace(id);
  }

  /** The runs of every workspace that have no end yet, and whose process is gone. */
  orphanedRuns(): Promise<{ workspaceId: string; id: string; owner: string | null }[]> {
    return this.shared.database
      .selectFrom('runs')
      .select(['workspace_id as workspaceId', 'id', 'owner'])
      .where(isRunning)
      .where('owner', 'is distinct from', this.processId)
      .where(({ not, exists, selectFrom }) =>
        not(exists(selectFrom('processes').select('processes.id').whereRef('processes.id', '=', 'runs.owner'))),
      )
      .execute();
  }

  /** Resolves if the database answers. */
  ping(): Promise<unknown> {
    return this.shared.database.selectFrom('schema_versions').select('version').execute();
  }

  /** Resolves once every event logged so far is on disk and announced. */
  flush(): Promise<void> {
    return this.shared.writer.flush();
  }

  async close(): Promise<void> {
    await this.flush();
    await this.shared.database.destroy();
  }
}
