import type { Database } from '../store/tables.ts';

export interface ImportTables {
  /** The file that a page came from, which its export is written into. `catalog` is null for a page of our materials. */
  page_sources: { workspace_id: string; page_id: string; file_name: string; text: string; catalog: string | null };
}

export async function createPageSources({ schema }: Database): Promise<void> {
  await schema
    .createTable('page_sources')
    .addColumn('workspace_id', 'text', (column) => column.notNull())
    .addColumn('page_id', 'text', (column) => column.notNull())
    .addColumn('file_name', 'text', (column) => column.notNull())
    .addColumn('text', 'text', (column) => column.notNull())
    .addColumn('catalog', 'text')
    .addPrimaryKeyConstraint('page_sources_key', ['workspace_id', 'page_id'])
    .addForeignKeyConstraint('page_sources_page', ['workspace_id', 'page_id'], 'pages', ['workspace_id', 'id'], (key) =>
      key.onDelete('cascade'),
    )
    .execute();
}
