import path from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';

const SQLITE_BUSY = 5;

/**
 * Makes this process the folder's one owner, until it calls the returned function or ends.
 * Node has no file locks and SQLite does: the system drops them with the process, however it dies.
 */
export function lockDataFolder(folder: string): () => void {
  const lock = new DatabaseSync(path.join(folder, 'lock'));
  try {
    lock.exec('pragma journal_mode = memory; begin exclusive');
  } catch (error) {
    lock.close();
    if ((error as { errcode?: number }).errcode !== SQLITE_BUSY) throw error;
    throw new Error(`Another Mortise server is using ${folder}. Stop it, or give this one its own folder with --data.`);
  }
  return () => lock.close();
}
