import type { Database } from '../store/tables.ts';

/** What a request with no credential can name. Each is random, and belongs to one workspace. */
export type PublicAddress = { slug: string } | { hook: string } | { framedPage: string };

export async function workspaceIdAt(database: Database, address: PublicAddress): Promise<string | undefined> {
  const query =
    'slug' in address
      ? database.selectFrom('publications').select('workspace_id').where('slug', '=', address.slug)
      : 'hook' in address
        ? database.selectFrom('workflows').select('workspace_id').where('hook', '=', address.hook)
        : database.selectFrom('image_origins').select('workspace_id').where('page_id', '=', address.framedPage);
  return (await query.executeTakeFirst())?.workspace_id;
}
