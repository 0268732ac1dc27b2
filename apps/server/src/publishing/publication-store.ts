import type { Page } from '@mortise/pages';
import { randomId } from '../random-id.ts';
import type { Scope } from '../store/store.ts';
import type { Terms } from './schemas.ts';

/** A page at one revision, and all that it may do. */
export interface Version {
  page: Page;
  terms: Terms;
}

export interface Publication extends Version {
  pageId: string;
  path: string;
  publishedAt: number;
}

/** What people have allowed their pages: to be published, and to load images from elsewhere. */
export class PublicationStore {
  private readonly scope: Scope;

  constructor(scope: Scope) {
    this.scope = scope;
  }

  async find(by: { page_id: string } | { slug: string }): Promise<Publication | undefined> {
    const row = await this.scope.database
      .selectFrom('publications')
      .selectAll()
      .where((where) => where.and({ workspace_id: this.scope.workspaceId, ...by }))
      .executeTakeFirst();
    return (
      row && { ...JSON.parse(row.version), pageId: row.page_id, path: `/p/${row.slug}`, publishedAt: row.published_at }
    );
  }

  /** A page that is already published keeps its address. */
  async publish(pageId: string, version: Version): Promise<void> {
    const fresh = { version: JSON.stringify(version), published_at: Date.now() };
    await this.scope.database
      .insertInto('publications')
      .values({ ...this.keyOf(pageId), slug: randomId(16), ...fresh })
      .onConflict((conflict) => conflict.columns(['workspace_id', 'page_id']).doUpdateSet(fresh))
      .execute();
  }

  async unpublish(pageId: string): Promise<void> {
    await this.scope.database
      .deleteFrom('publications')
      .where((where) => where.and(this.keyOf(pageId)))
      .execute();
  }

  async imageOrigins(pageId: string): Promise<string[]> {
    const row = await this.scope.database
      .selectFrom('image_origins')
      .select('origins')
      .where((where) => where.and(this.keyOf(pageId)))
      .executeTakeFirst();
    return JSON.parse(row?.origins ?? '[]');
  }

  async allowImageOrigins(pageId: string, allowed: string[]): Promise<void> {
    const origins = JSON.stringify([...new Set(allowed)].sort());
    await this.scope.database
      .insertInto('image_origins')
      .values({ ...this.keyOf(pageId), origins })
      .onConflict((conflict) => conflict.columns(['workspace_id', 'page_id']).doUpdateSet({ origins }))
      .execute();
  }

  /** The image origins for a frame, whose address names a page or a publication. */
  async imageOriginsOfFrame({ page, published }: Record<string, string | undefined>): Promise<string[]> {
    if (published !== undefined) return (await this.find({ slug: published }))?.terms.imageOrigins ?? [];
    return page === undefined ? [] : this.imageOrigins(page);
  }

  private keyOf(pageId: string): { workspace_id: string; page_id: string } {
    return { workspace_id: this.scope.workspaceId, page_id: pageId };
  }
}
