import type { CreateTableBuilder } from 'kysely';
import type { Database } from '../store/tables.ts';

export interface PublishingTables {
  publications: { workspace_id: string; page_id: string; slug: string; published_at: number; version: string };
  /** Kept beside the page and not in it, where the agent could write. */
  image_origins: { workspace_id: string; page_id: string; origins: string };
}

export async function createPublishing({ schema }: Database): Promise<void> {
  const onePerPage = (name: string): CreateTableBuilder<string, string> =>
    schema
      .createTable(name)
      .addColumn('workspace_id', 'text', (column) => column.notNull())
      .addColumn('page_id', 'text', (column) => column.notNull())
      .addPrimaryKeyConstraint(`${name}_key`, ['workspace_id', 'page_id'])
      .addForeignKeyConstraint(`${name}_page`, ['workspace_id', 'page_id'], 'pages', ['workspace_id', 'id'], (key) =>
        key.onDelete('cascade'),
      );
  await onePerPage('publications')
    .addColumn('slug', 'text', (column) => column.notNull().unique())
    .addColumn('published_at', 'bigint', (column) => column.notNull())
    .addColumn('version', 'text', (column) => column.notNull())
    .execute();
  await onePerPage('image_origins')
    .addColumn('origins', 'text', (column) => column.notNull())
    .execute();
}
