import { type ColumnDataType, type CreateTableBuilder, sql } from 'kysely';
import type { Database } from '../../store/tables.ts';
import type { RunSummary, Status } from '../api/schemas.ts';

type OfWorkflow = { workspace_id: string; workflow_id: string };
type OfRun = { workspace_id: string; run_id: string };

/** All that is needed to carry a run on. The queue's own tables can be rebuilt from these. */
export interface WorkflowTables {
  workflows: {
    workspace_id: string;
    id: string;
    name: string;
    revision: number;
    updated_at: number;
    /** The secret part of its webhooks' addresses. */
    hook: string;
    release_id: string | null;
    active_revision: number | null;
    document: string;
  };
  /** Revision 0 says that a turn created the workflow. */
  workflow_commits: OfWorkflow & { revision: number; turn: string | null; undoes: string | null; body: string };
  workflow_releases: OfWorkflow & { id: string; body: string };
  workflow_schedules: OfWorkflow & { node: string; next_at: number };
  workflow_runs: OfWorkflow & {
    id: string;
    release_id: string;
    revision: number;
    source: RunSummary['source'];
    status: Exclude<Status, 'waiting'>;
    /** Jobs that were queued under a lower number are void. */
    attempt: number;
    /** How often the queue has dropped it. */
    mishaps: number;
    started_at: number;
    queued_at: number;
    ended_at: number | null;
    error: string | null;
    response: string | null;
    job: string;
  };
  /** `job` is the path of a job within its run, and `node` the key of the node that made the checkpoint. */
  workflow_checkpoints: OfRun & { job: string; name: string; node: string; result: string };
  workflow_nodes: OfRun & { key: string; node: string; status: Status; position: number; at: number; body: string };
  workflow_approvals: OfRun & {
    id: string;
    key: string;
    /** It is closed once its run has taken the answer, or has stopped waiting. */
    status: 'open' | 'answered' | 'closed';
    asked_at: number;
    question: string;
    answer: string | null;
  };
}

type Columns = Record<string, ColumnDataType>;

export async function createWorkflows({ schema }: Database): Promise<void> {
  const [text, integer, bigint] = ['text', 'integer', 'bigint'] as const;
  function table(name: string, key: Columns, required: Columns, optional: Columns = {}): CreateTableBuilder<string> {
    let builder: CreateTableBuilder<string, string> = schema.createTable(name);
    for (const [column, type] of Object.entries({ workspace_id: text, ...key, ...required, ...optional })) {
      builder = builder.addColumn(column, type, (definition) =>
        column in optional ? definition : definition.notNull(),
      );
    }
    return builder.addPrimaryKeyConstraint(`${name}_key`, ['workspace_id', ...Object.keys(key)]);
  }
  const index = (name: string, on: string, ...columns: string[]): ReturnType<typeof schema.createIndex> =>
    schema.createIndex(name).on(on).columns(columns);

  const statements = [
    table(
      'workflows',
      { id: text },
      { name: text, revision: integer, updated_at: bigint, hook: text, document: text },
      { release_id: text, active_revision: integer },
    ),
    table('workflow_commits', { workflow_id: text, revision: integer }, { body: text }, { turn: text, undoes: text }),
    table('workflow_releases', { id: text }, { workflow_id: text, body: text }),
    table('workflow_schedules', { workflow_id: text, node: text }, { next_at: bigint }),
    table(
      'workflow_runs',
      { id: text },
      {
        ...{ workflow_id: text, release_id: text, revision: integer, source: text, status: text },
        ...{ attempt: integer, mishaps: integer, started_at: bigint, queued_at: bigint, job: text },
      },
      { ended_at: bigint, error: text, response: text },
    ),
    table('workflow_checkpoints', { run_id: text, job: text, name: text }, { node: text, result: text }),
    table(
      'workflow_nodes',
      { run_id: text, key: text },
      { node: text, status: text, position: bigint, at: bigint, body: text },
    ),
    table(
      'workflow_approvals',
      { id: text },
      { run_id: text, key: text, status: text, asked_at: bigint, question: text },
      { answer: text },
    ),
    schema.alterTable('conversations').addColumn('workflow_id', text),

    index('conversations_by_workflow', 'conversations', 'workspace_id', 'workflow_id', 'updated_at', 'id'),
    // A list names both, and with either of the other indexes would pass over all that belong to the other kind.
    index('conversations_by_subject', 'conversations', 'workspace_id', 'page_id', 'workflow_id', 'updated_at', 'id'),
    index('workflows_by_change', 'workflows', 'workspace_id', 'updated_at', 'id'),
    index('workflows_by_name', 'workflows', 'workspace_id', 'name').unique().where(sql.ref('name'), '!=', ''),
    index('workflows_by_hook', 'workflows', 'hook').unique(),
    index('workflow_commits_by_turn', 'workflow_commits', 'workspace_id', 'turn'),
    index('workflow_commits_by_undo', 'workflow_commits', 'workspace_id', 'undoes'),
    index('workflow_schedules_by_time', 'workflow_schedules', 'next_at'),
    index('workflow_runs_by_start', 'workflow_runs', 'workspace_id', 'workflow_id', 'started_at', 'id'),
    index('workflow_runs_by_end', 'workflow_runs', 'ended_at'),
    index('workflow_runs_by_release', 'workflow_runs', 'workspace_id', 'release_id'),
    index('waiting_nodes', 'workflow_nodes', 'workspace_id', 'run_id').where(sql.ref('status'), '=', 'waiting'),
    index('workflow_approvals_by_status', 'workflow_approvals', 'status', 'workspace_id', 'asked_at', 'id'),
    index('workflow_approvals_by_run', 'workflow_approvals', 'workspace_id', 'run_id'),
  ];
  for (const statement of statements) await statement.execute();
}
