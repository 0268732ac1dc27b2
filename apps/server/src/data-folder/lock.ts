import path from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { createPrivateFile } from './data-folder.ts';

const SQLITE_BUSY = 5;

/** Long enough for `mortise mcp` to finish the request for which it took the folder. */
const PATIENCE_MS = 1500;

/**
 * Makes this process the folder's one owner, until it calls the returned function or ends. Answers nothing if another is.
 * Node has no file locks and SQLite does: the system drops them with the process, however it dies.
 */
export async function tryLockDataFolder(folder: string, timeout = 0): Promise<(() => void) | undefined> {
  const file = path.join(folder, 'lock');
  await createPrivateFile(file);
  const lock = new DatabaseSync(file, { timeout });
  try {
    lock.exec('pragma journal_mode = memory; begin exclusive');
  } catch (error) {
    lock.close();
    if ((error as { errcode?: number }).errcode === SQLITE_BUSY) return undefined;
    throw error;
  }
  return () => lock.close();
}

export async function lockDataFolder(folder: string): Promise<() => void> {
  const unlock = await tryLockDataFolder(folder, PATIENCE_MS);
  if (unlock) return unlock;
  throw new Error(`Another Mortise server is using ${folder}. Stop it, or give this one its own folder with --data.`);
}
