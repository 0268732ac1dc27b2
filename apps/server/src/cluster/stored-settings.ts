import { sql } from 'kysely';
import type { Settings } from '../data-folder/settings.ts';
import { openPostgres, SCHEMA } from '../store/postgres.ts';
import type { Database } from '../store/tables.ts';

/** Its connections close when they have been idle for some seconds. */
export function settingsAt(url: string): Settings {
  let opened: Promise<Database> | undefined;
  return storedSettings(() => (opened ??= openPostgres(url)));
}

export function storedSettings(open: () => Database | Promise<Database>): Settings {
  async function insert(name: string, value: string, replaces: boolean): Promise<void> {
    await (await open())
      .insertInto('settings')
      .values({ name, value })
      .onConflict((conflict) => (replaces ? conflict.column('name').doUpdateSet({ value }) : conflict.doNothing()))
      .execute();
  }
  return {
    isShared: true,
    placeOf: (name) => `the row "${name}" of ${SCHEMA}.settings`,
    read: async (name) =>
      (await (await open()).selectFrom('settings').select('value').where('name', '=', name).executeTakeFirst())?.value,
    write: (name, text) => insert(name, text, true),
    create: (name, text) => insert(name, text, false),
    remove: async (name) => void (await (await open()).deleteFrom('settings').where('name', '=', name).execute()),
    async namesIn(folder: string): Promise<string[]> {
      const under = sql<boolean>`starts_with(name, ${`${folder}/`})`;
      const rows = await (await open()).selectFrom('settings').select('name').where(under).execute();
      return rows.map(({ name }) => name.slice(folder.length + 1));
    },
  };
}
