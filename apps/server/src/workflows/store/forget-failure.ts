import { ERROR_PORT, type Release } from '@mortise/workflows';
import type { Database } from '../../store/tables.ts';

/**
 * Removes the checkpoints of the failure that ended a run: the node's, and those of each loop, fork and
 * sub-workflow round it. A failure that an error wire caught stays, since the nodes after it have acted on it.
 */
export async function forgetFailure(
  transaction: Database,
  workspace_id: string,
  run_id: string,
  release: Release,
): Promise<void> {
  const failures = await transaction
    .selectFrom('workflow_nodes')
    .select(['key', 'node', 'body'])
    .where((row) => row.and({ workspace_id, run_id, status: 'failed' }))
    .execute();
  const uncaught = new Set(
    failures.flatMap(({ key, node, body }) => {
      const nodes = release.workflows[JSON.parse(body).workflow]?.document.nodes;
      return nodes?.find(({ id }) => id === node)?.next?.[ERROR_PORT] ? [] : key;
    }),
  );
  const endedRun = (key: string): boolean => key === run_id || (uncaught.has(key) && endedRun(ownerOf(key)));
  const keys = [...uncaught].filter(endedRun);
  if (keys.length === 0) return;
  const ofRun = { workspace_id, run_id };
  await transaction
    .deleteFrom('workflow_checkpoints')
    .where((row) => row.and(ofRun))
    .where('node', 'in', keys)
    .execute();
  await transaction
    .updateTable('workflow_nodes')
    .set({ status: 'running' })
    .where((row) => row.and(ofRun))
    .where('key', 'in', keys)
    .execute();
}

/** RUN/each for RUN/each[3]/save. */
function ownerOf(key: string): string {
  return key.replace(/(\[\d+\])?\/[^/]*$/, '');
}
