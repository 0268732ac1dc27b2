import type { ColumnDefinitionBuilder, CreateTableBuilder } from 'kysely';
import type { Database } from '../store/tables.ts';

/** People's tables are rows of these, so that no name of theirs ever becomes SQL. */
export interface DataTables {
  data_tables: {
    workspace_id: string;
    name: string;
    fields: string;
    row_count: number;
    /** No id is given twice, so a removed row can come back under its own. */
    last_id: number;
  };
  data_rows: {
    workspace_id: string;
    table_name: string;
    id: number;
    created_at: string;
    cells: string;
    /** The cells as folded text, to search and sort by: what `lower` folds differs between databases. */
    folded: string;
  };
  data_commits: {
    workspace_id: string;
    revision: number;
    turn: string;
    /** 1 once the turn has been undone. */
    undone: number;
    at: number;
    author: string;
    changes: string;
    steps: string;
  };
}

export async function createDataTables({ schema }: Database): Promise<void> {
  const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();
  const table = (
    name: string,
    columns: Record<string, 'text' | 'integer' | 'bigint' | 'jsonb'>,
    key: string[],
  ): CreateTableBuilder<string, string> =>
    Object.entries({ workspace_id: 'text' as const, ...columns })
      .reduce<CreateTableBuilder<string, string>>(
        (builder, [column, type]) => builder.addColumn(column, type, required),
        schema.createTable(name),
      )
      .addPrimaryKeyConstraint(`${name}_key`, ['workspace_id', ...key]);

  const statements = [
    table('data_tables', { name: 'text', fields: 'text', row_count: 'integer', last_id: 'integer' }, ['name']),
    table('data_rows', { table_name: 'text', id: 'integer', created_at: 'text', cells: 'jsonb', folded: 'jsonb' }, [
      'table_name',
      'id',
    ]),
    table(
      'data_commits',
      {
        revision: 'integer',
        turn: 'text',
        undone: 'integer',
        at: 'bigint',
        author: 'text',
        changes: 'text',
        steps: 'text',
      },
      ['revision'],
    ),
    schema.createIndex('data_commits_by_turn').on('data_commits').columns(['workspace_id', 'turn']),
  ];
  for (const statement of statements) await statement.execute();
}
