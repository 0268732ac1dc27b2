import type { DocumentHost } from '@mortise/agent/documents';
import type { Catalog } from '../catalog/catalog.ts';
import type { PageOperation } from '../document/operations.ts';
import type { Page } from '../document/page.ts';

/** Where pages live, and what they may be built from. The tools and the rules know nothing else of a platform. */
export interface PageHost extends DocumentHost<Page, PageOperation> {
  catalog: Catalog;
  /**
   * Whether page code is kept from the person's session and from the network. Where it is not, a draft leaves new
   * code out, and a batch that brings any waits for approval.
   */
  isolatesCode: boolean;
  /** The ids of the nodes that the person has selected. A run's `context.selection` overrides it. */
  selection?(id: string): string[] | Promise<string[]>;
  /** For a host whose pages differ in their materials: the catalog of a page for which `catalog` does not hold. */
  ownCatalog?(id: string): Promise<Catalog | undefined>;
  /** What is wrong with a page that only the host can tell, such as a table that it lacks. An edit may add no such fault. */
  faultsIn?(page: Page): Promise<string[]>;
}

export async function catalogOf(host: PageHost, id: string): Promise<Catalog> {
  return (await host.ownCatalog?.(id)) ?? host.catalog;
}
