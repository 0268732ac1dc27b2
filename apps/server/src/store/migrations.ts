import { type ColumnDefinitionBuilder, type CreateTableBuilder, sql } from 'kysely';
import { createAccounts } from '../accounts/migration.ts';
import { createCluster } from '../cluster/migration.ts';
import { createPageSources } from '../page-import/migration.ts';
import { createPublishing } from '../publishing/migration.ts';
import { createDataTables } from '../tables/migration.ts';
import { createUsage } from '../usage/migration.ts';
import { createWorkflows } from '../workflows/store/migration.ts';
import { createDeltaJournal } from './delta-journal.ts';
import type { Database } from './tables.ts';
import { inTurn } from './transactions.ts';

/** Only ever append: a store's version is how many of these it has had. */
const migrations: ((database: Database) => Promise<void>)[] = [
  createPagesAndConversations,
  createDataTables,
  createPublishing,
  createWorkflows,
  createCluster,
  createPageSources,
  createUsage,
  createAccounts,
  createDeltaJournal,
];

export const STORE_VERSION = migrations.length;
/** Processes that start together take turns under this name. */
export const MIGRATING = 'mortise: migrating';

/** Brings a store up to date in one transaction, so a crash leaves it at its old version. */
export function migrate(database: Database, prepare?: (transaction: Database) => Promise<void>): Promise<void> {
  return inTurn(database, MIGRATING, async (transaction) => {
    await prepare?.(transaction);
    await migrateTo(transaction, STORE_VERSION);
  });
}

export async function migrateTo(transaction: Database, version: number): Promise<void> {
  await transaction.schema
    .createTable('schema_versions')
    .ifNotExists()
    .addColumn('version', 'integer', (column) => column.primaryKey())
    .execute();
  for (let current = await versionOf(transaction); current < version; current++) {
    await migrations[current]?.(transaction);
    await transaction
      .insertInto('schema_versions')
      .values({ version: current + 1 })
      .execute();
  }
}

/** Throws if it is beyond this Mortise. */
export async function versionOf(database: Database): Promise<number> {
  const applied = await database.selectFrom('schema_versions').select('version').execute();
  return checkVersion(Math.max(0, ...applied.map(({ version }) => version)));
}

export function checkVersion(version: number): number {
  if (version <= STORE_VERSION) return version;
  throw new Error(
    `a newer Mortise wrote it (store version ${version}; this one reads up to ${STORE_VERSION}). Upgrade Mortise`,
  );
}

function required(column: ColumnDefinitionBuilder): ColumnDefinitionBuilder {
  return column.notNull();
}

async function createPagesAndConversations({ schema }: Database): Promise<void> {
  const table = (name: string): CreateTableBuilder<string, string> =>
    schema.createTable(name).addColumn('workspace_id', 'text', required);
  const tableUnder = (
    parent: 'page' | 'conversation',
    name: string,
    optional = false,
  ): CreateTableBuilder<string, string> =>
    table(name)
      .addColumn(`${parent}_id`, 'text', (column) => (optional ? column : required(column)))
      .addForeignKeyConstraint(
        `${name}_${parent}`,
        ['workspace_id', `${parent}_id`],
        `${parent}s`,
        ['workspace_id', 'id'],
        (key) => key.onDelete('cascade'),
      );

  const statements = [
    table('pages')
      .addColumn('id', 'text', required)
      .addColumn('name', 'text', required)
      .addColumn('revision', 'integer', required)
      .addColumn('conversation_id', 'text', required)
      .addColumn('updated_at', 'bigint', required)
      .addColumn('document', 'text', required)
      .addPrimaryKeyConstraint('pages_key', ['workspace_id', 'id']),
    tableUnder('page', 'commits')
      .addColumn('revision', 'integer', required)
      .addColumn('undoes', 'text')
      .addColumn('body', 'text', required)
      .addPrimaryKeyConstraint('commits_key', ['workspace_id', 'page_id', 'revision']),
    tableUnder('page', 'conversations', true)
      .addColumn('id', 'text', required)
      .addColumn('title', 'text', required)
      .addColumn('updated_at', 'bigint', required)
      .addPrimaryKeyConstraint('conversations_key', ['workspace_id', 'id']),
    tableUnder('conversation', 'runs')
      .addColumn('id', 'text', required)
      .addColumn('status', 'text', required)
      .addColumn('after_seq', 'integer', required)
      .addColumn('after_revision', 'integer', required)
      .addColumn('started_at', 'bigint', required)
      .addColumn('pause', 'text')
      .addPrimaryKeyConstraint('runs_key', ['workspace_id', 'id']),
    tableUnder('conversation', 'events')
      .addColumn('seq', 'integer', required)
      .addColumn('type', 'text', required)
      .addColumn('words', 'text')
      .addColumn('body', 'text', required)
      .addPrimaryKeyConstraint('events_key', ['workspace_id', 'conversation_id', 'seq']),

    schema.createIndex('pages_by_change').on('pages').columns(['workspace_id', 'updated_at', 'id']),
    schema
      .createIndex('conversations_by_page')
      .on('conversations')
      .columns(['workspace_id', 'page_id', 'updated_at', 'id']),
    schema.createIndex('runs_by_conversation').on('runs').columns(['workspace_id', 'conversation_id']),
    schema
      .createIndex('one_running_run')
      .unique()
      .on('runs')
      .columns(['conversation_id', 'workspace_id'])
      .where(sql.ref('status'), '=', 'running'),
    schema
      .createIndex('history')
      .on('events')
      .columns(['workspace_id', 'conversation_id', 'seq'])
      .where(sql.ref('type'), '=', 'message'),
  ];
  for (const statement of statements) await statement.execute();
}
