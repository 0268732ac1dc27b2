import type { Settings } from '../data-folder/settings.ts';
import type { Database } from '../store/tables.ts';

/** One workspace's settings, as rows in either database. No name leads to the operator's or another workspace's. */
export function workspaceSettings(database: Database, workspace_id: string): Settings {
  const rows = database.selectFrom('workspace_settings').where('workspace_id', '=', workspace_id);
  const insert = database.insertInto('workspace_settings');
  const read = async (name: string): Promise<string | undefined> =>
    (await rows.select('value').where('name', '=', name).executeTakeFirst())?.value;
  return {
    isShared: true,
    placeOf: (name) => `this workspace's "${name}"`,
    read,
    async write(name: string, value: string): Promise<void> {
      await insert
        .values({ workspace_id, name, value })
        .onConflict((conflict) => conflict.columns(['workspace_id', 'name']).doUpdateSet({ value }))
        .execute();
    },
    async create(name: string, value: string): Promise<void> {
      await insert
        .values({ workspace_id, name, value })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    },
    async remove(name: string): Promise<void> {
      await database
        .deleteFrom('workspace_settings')
        .where((where) => where.and({ workspace_id, name }))
        .execute();
    },
    async namesIn(folder: string): Promise<string[]> {
      const found = await rows.select('name').where('name', 'like', `${folder}/%`).execute();
      return found.map(({ name }) => name.slice(folder.length + 1));
    },
  };
}
