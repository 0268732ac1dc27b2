import { type Expression, sql } from 'kysely';
import type { Database } from '../../store/tables.ts';
import { inTurn } from '../../store/transactions.ts';

/** Pruning takes turns under this name with whatever could put an old release or run back into use. */
export const RETENTION = 'mortise: retention';

const RUNS_PER_TRANSACTION = 100;

export async function deleteRuns(
  transaction: Database,
  workspaceId: string,
  ids: string[] | Expression<{ id: string }>,
): Promise<void> {
  const chosen = ids as string[];
  for (const table of ['workflow_checkpoints', 'workflow_nodes', 'workflow_approvals'] as const) {
    await transaction.deleteFrom(table).where('workspace_id', '=', workspaceId).where('run_id', 'in', chosen).execute();
  }
  await transaction
    .deleteFrom('workflow_runs')
    .where('workspace_id', '=', workspaceId)
    .where('id', 'in', chosen)
    .execute();
}

/** Deletes some of the runs that ended before `time`, in every workspace. Answers whether there may be more. */
export function pruneRuns(database: Database, time: number): Promise<boolean> {
  return inTurn(database, RETENTION, async (transaction) => {
    const old = await transaction
      .selectFrom('workflow_runs')
      .select(['workspace_id', 'id', 'release_id'])
      .where('ended_at', '<', time)
      .limit(RUNS_PER_TRANSACTION)
      .execute();
    for (const workspaceId of new Set(old.map((run) => run.workspace_id))) {
      const own = old.filter((run) => run.workspace_id === workspaceId);
      await deleteRuns(
        transaction,
        workspaceId,
        own.map(({ id }) => id),
      );
      await deleteUnusedReleases(
        transaction,
        workspaceId,
        own.map(({ release_id }) => release_id),
      );
    }
    return old.length === RUNS_PER_TRANSACTION;
  });
}

async function deleteUnusedReleases(transaction: Database, workspaceId: string, ids: string[]): Promise<void> {
  const isUnusedBy = (table: string): Expression<boolean> => sql`not exists (
    select 1 from ${sql.table(table)} where workspace_id = ${workspaceId} and release_id = workflow_releases.id)`;
  await transaction
    .deleteFrom('workflow_releases')
    .where('workspace_id', '=', workspaceId)
    .where('id', 'in', ids)
    .where(isUnusedBy('workflows'))
    .where(isUnusedBy('workflow_runs'))
    .execute();
}
