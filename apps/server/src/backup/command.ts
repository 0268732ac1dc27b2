import { existsSync } from 'node:fs';
import { messageOf } from '@mortise/agent';
import type { BackupOptions } from '../cli/command-line.ts';
import { createDataFolder, locateDataFolder } from '../data-folder/data-folder.ts';
import { lockDataFolder } from '../data-folder/lock.ts';
import { databaseUrlIn } from '../store/database-url.ts';
import { causeOf, connectPostgres, withoutPassword } from '../store/postgres.ts';
import { connectSqlite, sqliteFileIn } from '../store/sqlite.ts';
import type { Database } from '../store/tables.ts';
import { checkBackup } from './backup-file.ts';
import { backUp, restoreInto } from './move-store.ts';

const NOT_INCLUDED = "The data folder's mcp.json, skills and tools are not in a backup. Copy them as files.";

interface Place {
  name: string;
  folder: string;
  isFolder: boolean;
  use(work: (database: Database) => Promise<number>): Promise<number>;
}

export async function backup({ file, data }: BackupOptions): Promise<number> {
  const { name, folder, isFolder, use } = placeOf(data);
  try {
    if (isFolder && !existsSync(sqliteFileIn(folder))) throw new Error('there is no store there');
    const rows = await use((database) => backUp(database, folder, file));
    console.log(`Wrote ${rows} rows of ${name} to ${file}. It holds keys and secrets, so keep it private.`);
  } catch (error) {
    throw new Error(`${name} cannot be backed up to ${file}: ${causeOf(error)}.`);
  }
  console.log(NOT_INCLUDED);
  return 0;
}

export async function restore({ file, data }: BackupOptions): Promise<number> {
  const { name, folder, isFolder, use } = placeOf(data);
  const version = await checkBackup(file).catch((error) => {
    throw new Error(`${file} cannot be restored: ${messageOf(error)}. Nothing was changed.`);
  });
  if (isFolder) await createDataFolder(folder);
  const unlock = isFolder ? await lockDataFolder(folder) : undefined;
  try {
    const rows = await use((database) => restoreInto(database, folder, file, version));
    console.log(`Restored ${rows} rows into ${name}.`);
  } catch (error) {
    throw new Error(`${file} cannot be restored into ${name}: ${causeOf(error)}. Nothing was changed.`);
  } finally {
    unlock?.();
  }
  console.log(NOT_INCLUDED);
  return 0;
}

/** The store that `mortise serve` would open. */
function placeOf(data: string | undefined): Place {
  const [url, folder] = [databaseUrlIn(process.env), locateDataFolder(data, process.env)];
  if (url && data)
    throw new Error('Both DATABASE_URL and --data name a store. Leave out the one that you do not mean.');
  return {
    name: url ? withoutPassword(url) : folder,
    folder,
    isFolder: !url,
    async use(work: (database: Database) => Promise<number>): Promise<number> {
      const database = url ? connectPostgres(url) : await connectSqlite(sqliteFileIn(folder));
      return work(database).finally(() => database.destroy());
    },
  };
}
