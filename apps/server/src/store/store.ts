import { PublicationStore } from '../publishing/publication-store.ts';
import { TableStore } from '../tables/table-store.ts';
import { ConversationStore } from './conversations.ts';
import { EventWriter } from './event-writer.ts';
import type { Notifier } from './notifier.ts';
import { PageStore } from './pages.ts';
import { RunStore } from './runs.ts';
import { type Database, isRunning } from './tables.ts';

/** What the parts of one workspace's store share. */
export interface Scope {
  workspaceId: string;
  database: Database;
  notifier: Notifier;
  writer: EventWriter;
}

/** Everything that one workspace holds. No other workspace's records can be reached through it. */
export interface Workspace {
  pages: PageStore;
  conversations: ConversationStore;
  runs: RunStore;
  tables: TableStore;
  publications: PublicationStore;
}

export class Store {
  private readonly shared: Omit<Scope, 'workspaceId'>;

  constructor(database: Database, notifier: Notifier) {
    this.shared = { database, notifier, writer: new EventWriter(database, notifier) };
  }

  workspace(workspaceId: string): Workspace {
    const scope = { ...this.shared, workspaceId };
    return {
      pages: new PageStore(scope),
      conversations: new ConversationStore(scope),
      runs: new RunStore(scope),
      tables: new TableStore(scope),
      publications: new PublicationStore(scope),
    };
  }

  /** The runs of every workspace that have no end yet. */
  unfinishedRuns(): Promise<{ workspaceId: string; id: string }[]> {
    return this.shared.database
      .selectFrom('runs')
      .select(['workspace_id as workspaceId', 'id'])
      .where(isRunning)
      .execute();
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
