import type { ColumnDefinitionBuilder } from 'kysely';
import type { Database } from '../store/tables.ts';

/** What processes that share a store must agree on. */
export interface ClusterTables {
  /** Those that are alive. `presence` is what each has to tell the others. */
  processes: { id: string; beats: number; presence: string };
  settings: { name: string; value: string };
  /** By session or connection, what an MCP client said of itself and what it has been shown. */
  mcp_records: { workspace_id: string; id: string; kind: 'session' | 'reads'; at: number; body: string };
}

export async function createCluster({ schema }: Database): Promise<void> {
  const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();
  const key = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull().primaryKey();
  const runs = schema.alterTable('runs');
  const statements = [
    schema
      .createTable('processes')
      .addColumn('id', 'text', key)
      .addColumn('beats', 'integer', required)
      .addColumn('presence', 'text', required),
    schema.createTable('settings').addColumn('name', 'text', key).addColumn('value', 'text', required),
    schema
      .createTable('mcp_records')
      .addColumn('workspace_id', 'text', required)
      .addColumn('id', 'text', required)
      .addColumn('kind', 'text', required)
      .addColumn('at', 'bigint', required)
      .addColumn('body', 'text', required),
    schema.createIndex('mcp_records_by_id').on('mcp_records').columns(['workspace_id', 'id', 'kind', 'at']),
    schema.createIndex('mcp_records_by_age').on('mcp_records').column('at'),
    runs.addColumn('owner', 'text'),
    runs.addColumn('stopped_at', 'bigint'),
    runs.addColumn('form_answer', 'text'),
    runs.addColumn('wrote_at_seq', 'integer'),
    runs.addColumn('continues', 'text'),
  ];
  for (const statement of statements) await statement.execute();
}
