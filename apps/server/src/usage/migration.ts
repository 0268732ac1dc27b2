import type { CreateTableBuilder } from 'kysely';
import type { Database } from '../store/tables.ts';

export interface UsageTables {
  /** `day` is a date in UTC, as 2027-01-31. */
  token_use: {
    workspace_id: string;
    day: string;
    source: 'agent' | 'workflow';
    calls: number;
    input_tokens: number;
    output_tokens: number;
    cached_tokens: number;
  };
  token_caps: { workspace_id: string; tokens: number };
}

export async function createUsage({ schema }: Database): Promise<void> {
  let use: CreateTableBuilder<string, string> = schema.createTable('token_use');
  for (const key of ['workspace_id', 'day', 'source']) use = use.addColumn(key, 'text', (column) => column.notNull());
  for (const count of ['calls', 'input_tokens', 'output_tokens', 'cached_tokens']) {
    use = use.addColumn(count, 'bigint', (column) => column.notNull());
  }
  await use.addPrimaryKeyConstraint('token_use_key', ['workspace_id', 'day', 'source']).execute();
  await schema
    .createTable('token_caps')
    .addColumn('workspace_id', 'text', (column) => column.primaryKey())
    .addColumn('tokens', 'bigint', (column) => column.notNull())
    .execute();
}
