import type { Database, Tables } from '../../store/tables.ts';
import { pruneRuns } from './retention.ts';

export type Tick = Tables['workflow_schedules'];
export type UnfinishedRun = Pick<
  Tables['workflow_runs'],
  'workspace_id' | 'workflow_id' | 'id' | 'attempt' | 'mishaps'
>;

/** What is waiting to be done for the workflows of all workspaces. */
export class WorkflowBacklog {
  private readonly database: Database;

  constructor(database: Database) {
    this.database = database;
  }

  dueTicks(now: number): Promise<Tick[]> {
    return this.database.selectFrom('workflow_schedules').selectAll().where('next_at', '<=', now).execute();
  }

  /** Does nothing if the schedule has moved on already. With no next time, it ends. */
  async advance(tick: Tick, next_at: number | undefined): Promise<void> {
    const query =
      next_at === undefined
        ? this.database.deleteFrom('workflow_schedules').where((row) => row.and(tick))
        : this.database
            .updateTable('workflow_schedules')
            .set({ next_at })
            .where((row) => row.and(tick));
    await query.execute();
  }

  unfinishedRuns(queuedBefore: number): Promise<UnfinishedRun[]> {
    return this.database
      .selectFrom('workflow_runs')
      .select(['workspace_id', 'workflow_id', 'id', 'attempt', 'mishaps'])
      .where('ended_at', 'is', null)
      .where('queued_at', '<', queuedBefore)
      .execute();
  }

  /** The keys of the answers that their runs have yet to take. */
  async untakenAnswers(): Promise<string[]> {
    const rows = await this.database
      .selectFrom('workflow_approvals')
      .select('key')
      .where('status', '=', 'answered')
      .execute();
    return rows.map(({ key }) => key);
  }

  prune(endedBefore: number): Promise<boolean> {
    return pruneRuns(this.database, endedBefore);
  }
}
