import { stat } from 'node:fs/promises';
import type { PasswordOptions } from '../cli/command-line.ts';
import { locateDataFolder } from '../data-folder/data-folder.ts';
import { unlessAbsent } from '../files/system-error.ts';
import { randomId } from '../random-id.ts';
import { databaseUrlIn } from '../store/database-url.ts';
import { openSqlite, sqliteFileIn } from '../store/sqlite.ts';
import type { Database } from '../store/tables.ts';
import { People } from './people.ts';

/** The password is generated, which keeps it out of the shell's history. The server may be running. */
export async function resetPassword({ data, email }: PasswordOptions): Promise<number> {
  const database = await openDatabase(locateDataFolder(data, process.env));
  const password = randomId(15);
  try {
    // No session is signed here, so any key will do.
    await new People(database, randomId(32)).resetPassword(email.trim().toLowerCase(), password);
  } finally {
    await database.destroy();
  }
  console.log(
    `${email} is signed out everywhere. Their new password, which they can change in the studio:\n\n  ${password}`,
  );
  return 0;
}

async function openDatabase(folder: string): Promise<Database> {
  const url = databaseUrlIn(process.env);
  if (url) return (await import('../store/postgres.ts')).openPostgres(url);
  const file = sqliteFileIn(folder);
  if (await unlessAbsent(stat(file))) return openSqlite(file);
  throw new Error(`There is no store in ${folder}. Name the server's folder with --data, or set DATABASE_URL.`);
}
