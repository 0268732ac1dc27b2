import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { failedWith, unlessAbsent } from '../files/system-error.ts';
import { databaseUrlIn } from '../store/database-url.ts';
import { createDataFolder, readSecret, writeSecret } from './data-folder.ts';

/**
 * Small private texts: the token, the chosen model and workflows' secrets. A name is a path in the data folder.
 * Beside SQLite they are files, which a command can use while a server owns the store. On PostgreSQL they are rows.
 */
export interface Settings {
  /** Whether another server may change them. */
  isShared: boolean;
  /** For a message. */
  placeOf(name: string): string;
  read(name: string): Promise<string | undefined>;
  write(name: string, text: string): Promise<void>;
  /** Does nothing if it exists, so processes that start together agree. */
  create(name: string, text: string): Promise<void>;
  remove(name: string): Promise<void>;
  /** The paths of all that is under a folder, from that folder. */
  namesIn(folder: string): Promise<string[]>;
}

/** For a command that opens no store. It makes no connection until a setting is needed. */
export async function openSettings(folder: string, environment = process.env): Promise<Settings> {
  const url = databaseUrlIn(environment);
  return url ? (await import('../cluster/stored-settings.ts')).settingsAt(url) : folderSettings(folder);
}

export function folderSettings(folder: string): Settings {
  const placeOf = (name: string): string => path.join(folder, name);
  async function prepare(name: string): Promise<string> {
    await createDataFolder(folder);
    await mkdir(path.dirname(placeOf(name)), { recursive: true, mode: 0o700 });
    return placeOf(name);
  }
  return {
    isShared: false,
    placeOf,
    read: (name) => readSecret(placeOf(name)),
    write: async (name, text) => writeSecret(await prepare(name), text),
    create: async (name, text) =>
      writeFile(await prepare(name), text, { flag: 'wx', mode: 0o600, flush: true }).catch((error) => {
        if (!failedWith(error, 'EEXIST')) throw error;
      }),
    remove: (name) => rm(placeOf(name), { force: true }),
    async namesIn(name: string): Promise<string[]> {
      const entries = (await unlessAbsent(readdir(placeOf(name), { recursive: true, withFileTypes: true }))) ?? [];
      return entries
        .filter((entry) => !entry.isDirectory())
        .map((file) => path.relative(placeOf(name), path.join(file.parentPath, file.name)).replaceAll(path.sep, '/'));
    },
  };
}
