import { clip } from '@mortise/agent/documents';
import type { NodeRecord } from '@mortise/workflows';
import type { Database, Tables } from '../../store/tables.ts';
import type { RunSummary, Status } from '../api/schemas.ts';
import { SharedWrites } from './shared-writes.ts';

export type NodeRow = Tables['workflow_nodes'];
export type NodeStart = Pick<NodeRecord, 'key' | 'workflow' | 'node'>;

export interface Progress {
  workspaceId: string;
  runId: string;
  nodes: NodeRow[];
  /** Present if the run has ended. */
  ending?: { error: RunSummary['error'] };
}

/** The writes that every run makes, shared among the runs of all workspaces. */
export interface RunWrites {
  /** Answers the ids that were new. */
  starts: SharedWrites<Tables['workflow_runs'], Set<string>>;
  /** Answers whether all were new. */
  checkpoints: SharedWrites<Tables['workflow_checkpoints'], boolean>;
  progress: SharedWrites<Progress, void>;
}

const ROWS_PER_STATEMENT = 500;
const LONGEST_VALUE = 64_000;

export function runWrites(database: Database): RunWrites {
  return {
    starts: new SharedWrites(async (rows) => {
      const insert = database.insertInto('workflow_runs').values(rows);
      const added = await insert
        .onConflict((conflict) => conflict.doNothing())
        .returning('id')
        .execute();
      return new Set(added.map(({ id }) => id));
    }),
    checkpoints: new SharedWrites(async (rows) => {
      const insert = database.insertInto('workflow_checkpoints').values(rows);
      const result = await insert.onConflict((conflict) => conflict.doNothing()).executeTakeFirst();
      return Number(result.numInsertedOrUpdatedRows) === rows.length;
    }),
    progress: new SharedWrites((reports) =>
      database.transaction().execute(async (transaction) => {
        await putNodes(
          transaction,
          reports.flatMap(({ nodes }) => nodes),
        );
        await endRuns(transaction, reports);
      }),
    ),
  };
}

let lastPosition = 0;

/** A node that has ended has its status from its record. */
export function nodeRow(
  workspace_id: string,
  run_id: string,
  record: NodeRecord | NodeStart,
  open: Status = 'running',
): NodeRow {
  const { key, node, input, output, ...rest } = record as NodeRecord;
  const ended = rest.error === undefined ? 'completed' : 'failed';
  const at = Date.now();
  lastPosition = Math.max(lastPosition + 1, at * 1000);
  const body = JSON.stringify({ ...rest, input: shortened(input), output: shortened(output) });
  return { workspace_id, run_id, key, node, status: 'port' in record ? ended : open, position: lastPosition, at, body };
}

function shortened(value: unknown): unknown {
  const text = JSON.stringify(value) ?? '';
  return text.length > LONGEST_VALUE ? clip(text, LONGEST_VALUE) : value;
}

/** A replay reports its nodes again, which leaves their rows as they are. */
export async function putNodes(database: Database, reported: NodeRow[]): Promise<void> {
  const rows = [...new Map(reported.map((row) => [row.key, row])).values()];
  for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
    await database
      .insertInto('workflow_nodes')
      .values(rows.slice(start, start + ROWS_PER_STATEMENT))
      .onConflict((conflict) =>
        conflict
          .columns(['workspace_id', 'run_id', 'key'])
          .doUpdateSet(({ ref }) => ({
            status: ref('excluded.status'),
            at: ref('excluded.at'),
            body: ref('excluded.body'),
          }))
          .where(({ eb, or, ref }) =>
            or([
              eb('workflow_nodes.status', '!=', ref('excluded.status')),
              eb('workflow_nodes.body', '!=', ref('excluded.body')),
            ]),
          ),
      )
      .execute();
  }
}

/** Those that end alike take one statement. */
async function endRuns(database: Database, reports: Progress[]): Promise<void> {
  const groups = new Map<string, Required<Progress> & { ids: string[] }>();
  for (const { ending, ...report } of reports) {
    if (!ending) continue;
    const kind = JSON.stringify([report.workspaceId, ending]);
    const group = groups.get(kind) ?? { ...report, ending, ids: [] };
    groups.set(kind, group);
    group.ids.push(report.runId);
  }
  for (const { workspaceId, ids, ending } of groups.values()) {
    const error = ending.error && JSON.stringify(ending.error);
    await database
      .updateTable('workflow_runs')
      .set({ status: error ? 'failed' : 'completed', error, ended_at: Date.now() })
      .where((run) => run.and({ workspace_id: workspaceId, status: 'running' }))
      .where('id', 'in', ids)
      .execute();
  }
}
