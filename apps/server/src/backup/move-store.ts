import { sql } from 'kysely';
import { LISTENER } from '../cluster/postgres-notifier.ts';
import { storedSettings } from '../cluster/stored-settings.ts';
import { folderSettings, type Settings } from '../data-folder/settings.ts';
import { TOKEN } from '../data-folder/token.ts';
import { MIGRATING, migrateTo, STORE_VERSION, versionOf } from '../store/migrations.ts';
import { createSchema } from '../store/postgres.ts';
import type { Database } from '../store/tables.ts';
import { inSnapshot, inTurn, isPostgres } from '../store/transactions.ts';
import { allTables, dataTables, rowsOf, type Untyped, VERSIONS } from './any-table.ts';
import { type Entry, type Row, readBackup, writeBackup } from './backup-file.ts';
import { allSettings } from './setting-names.ts';

const ROWS_PER_STATEMENT = 200;
const CHARACTERS_PER_STATEMENT = 4_000_000;
/** A slow disk keeps the transaction idle. */
const NO_TIMEOUT = sql`set local idle_in_transaction_session_timeout = 0`;

/** Writes the store as it was at one moment, while servers go on using it. Answers the number of rows. */
export function backUp(database: Database, folder: string, file: string): Promise<number> {
  return inSnapshot(database, async (transaction) => {
    if (isPostgres(database)) await NO_TIMEOUT.execute(transaction);
    if (!(await isStore(transaction))) throw new Error('there is no store there');
    let rows = 0;
    async function* entries(): AsyncGenerator<Entry> {
      yield* allSettings(settingsOf(transaction, folder));
      for (const table of await dataTables(transaction)) {
        yield { table: table.name, columns: table.columns.map(({ name }) => name) };
        for await (const row of rowsOf(transaction, table)) {
          rows++;
          yield row;
        }
      }
    }
    await writeBackup(file, await versionOf(transaction), entries());
    return rows;
  });
}

/** Fills an empty store in one transaction, from a backup of this `version`. Answers the number of rows. */
export function restoreInto(database: Database, folder: string, file: string, version: number): Promise<number> {
  return inTurn(database, MIGRATING, async (transaction) => {
    if (isPostgres(database)) {
      await NO_TIMEOUT.execute(transaction);
      await checkNoServer(transaction);
      await createSchema(transaction);
    }
    // The rows go into tables of their own time, and are then migrated like any others.
    await migrateTo(transaction, version);
    const settings = settingsOf(transaction, folder);
    await checkEmpty(transaction, settings);
    if ((await versionOf(transaction)) > version) {
      throw new Error('the store there is of a later version than the backup. Restore into a new one');
    }
    const { rows, texts } = await insertRows(transaction as unknown as Untyped, readBackup(file));
    await migrateTo(transaction, STORE_VERSION);
    // Last, because files are not rolled back.
    for (const [name, text] of texts) await settings.write(name, text);
    return rows;
  });
}

async function insertRows(
  transaction: Untyped,
  entries: AsyncIterable<Entry>,
): Promise<{ rows: number; texts: Map<string, string> }> {
  const texts = new Map<string, string>();
  const batch: Row[] = [];
  let into = { table: '', columns: [] as string[] };
  let [rows, characters] = [0, 0];
  async function flush(): Promise<void> {
    const values = batch.splice(0).map((row) => Object.fromEntries(into.columns.map((name, at) => [name, row[at]])));
    if (values.length > 0) await transaction.insertInto(into.table).values(values).execute();
    rows += values.length;
    characters = 0;
  }
  for await (const entry of entries) {
    if (Array.isArray(entry)) {
      batch.push(entry);
      for (const value of entry) characters += String(value).length;
      if (batch.length === ROWS_PER_STATEMENT || characters > CHARACTERS_PER_STATEMENT) await flush();
    } else if ('table' in entry) {
      await flush();
      into = entry;
    } else texts.set(entry.setting, entry.text);
  }
  await flush();
  return { rows, texts };
}

function settingsOf(transaction: Database, folder: string): Settings {
  return isPostgres(transaction) ? storedSettings(() => transaction) : folderSettings(folder);
}

async function isStore(database: Database): Promise<boolean> {
  return (await allTables(database)).some(({ name }) => name === VERSIONS);
}

/** A server that was only started has made a token, and nothing that anyone would miss. */
async function checkEmpty(transaction: Database, settings: Settings): Promise<void> {
  const held: string[] = [];
  for (const { name } of await dataTables(transaction)) {
    if ((await sql`select 1 from ${sql.id(name)} limit 1`.execute(transaction)).rows.length > 0) held.push(name);
  }
  for await (const { setting } of allSettings(settings)) if (setting !== TOKEN) held.push(setting);
  if (held.length > 0) throw new Error(`the store there holds data (${held.join(', ')}). Restore into an empty one`);
}

async function checkNoServer(transaction: Database): Promise<void> {
  const { rows } = await sql`
    select from pg_stat_activity where datname = current_database() and application_name = ${LISTENER}`.execute(
    transaction,
  );
  if (rows.length > 0) throw new Error('a Mortise server is using that database. Stop it first');
}
