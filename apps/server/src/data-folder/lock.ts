import path from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { createPrivateFile } from './data-folder.ts';

const SQLITE_BUSY = 5;

/**
 * Makes this process the folder's one owner, until it calls the returned function or ends.
 * Node has no file locks and SQLite does: the system drops them with the process, however it dies.
 */
export async function lockDataFolder(folder: string): Promise<() => void> {
  const file = path.join(folder, 'lock');
  await createPrivateFile(file);
  const lock = new DatabaseSync(file);
  try {
    lock.exec('pragma journal_mode = memory; begin exclusive');
  } catch (error) {
    lock.close();
    if ((error as { errcode?: number }).errcode !== SQLITE_BUSY) throw error;
    throw new Error(`Another Mortise server is using ${folder}. Stop it, or give this one its own folder with --data.`);
  }
  return () => lock.close();
}
