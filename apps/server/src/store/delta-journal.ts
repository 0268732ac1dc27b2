// A row in `events` for each token would dirty a page of the index for each conversation at each write. So while a reply
// streams, the deltas of all runs share a few rows here, and each run's are filed in `events` now and then, as one.
import { type NumberedEvent, pushMerged, remainderAfter } from './numbering.ts';
import { type Database, isRunning } from './tables.ts';

export interface JournalTables {
  /** `body` has deltas by the id of their run. `write` counts the writes of the process `owner`. */
  delta_journal: { shard: number; owner: string; write: number; body: string };
}

/** So that a reader of one run need not parse the deltas of all. */
const SHARDS = 16;

export async function createDeltaJournal({ schema }: Database): Promise<void> {
  await schema
    .createTable('delta_journal')
    .addColumn('shard', 'integer', (column) => column.notNull())
    .addColumn('owner', 'text', (column) => column.notNull())
    .addColumn('write', 'integer', (column) => column.notNull())
    .addColumn('body', 'text', (column) => column.notNull())
    .addPrimaryKeyConstraint('delta_journal_key', ['owner', 'write', 'shard'])
    .execute();
}

function shardOf(runId: string): number {
  return runId.charCodeAt(0) % SHARDS;
}

export async function appendToJournal(
  transaction: Database,
  owner: string,
  write: number,
  deltas: [runId: string, NumberedEvent[]][],
): Promise<void> {
  const shards = new Map<number, typeof deltas>();
  for (const entry of deltas) {
    const shard = shardOf(entry[0]);
    if (!shards.get(shard)?.push(entry)) shards.set(shard, [entry]);
  }
  const rows = [...shards].map(([shard, entries]) => ({ shard, owner, write, body: JSON.stringify(entries) }));
  if (rows.length > 0) await transaction.insertInto('delta_journal').values(rows).execute();
}

/** A run's deltas, merged. Some may have been filed already, so the caller takes what follows its last event. */
export async function readJournal(database: Database, runId: string, owner: string | null): Promise<NumberedEvent[]> {
  const rows = await database
    .selectFrom('delta_journal')
    .select('body')
    .where((row) => row.and({ owner: owner ?? '', shard: shardOf(runId) }))
    .orderBy('write')
    .execute();
  const merged: NumberedEvent[] = [];
  for (const { body } of rows) {
    const entries: [string, NumberedEvent[]][] = JSON.parse(body);
    const deltas = entries.find(([id]) => id === runId)?.[1] ?? [];
    for (const delta of remainderAfter(merged.at(-1)?.seq ?? 0, deltas)) pushMerged(merged, delta);
  }
  return merged;
}

/** Drops what `owner` wrote before its write numbered `before`. */
export async function trimJournal(transaction: Database, owner: string, before: number): Promise<void> {
  await transaction.deleteFrom('delta_journal').where('owner', '=', owner).where('write', '<', before).execute();
}

/** Drops what is left by processes whose runs have all been taken over. */
export async function sweepJournal(database: Database): Promise<void> {
  const runs = database.selectFrom('runs').select('id').where(isRunning);
  await database
    .deleteFrom('delta_journal')
    .where(({ not, exists, ref }) => not(exists(runs.where('runs.owner', '=', ref('delta_journal.owner')))))
    .execute();
}
