import { catalog } from '@mortise/materials/catalog';
import { type PageHost, tableFaults } from '@mortise/pages';
import type { Workspace } from '../store/store.ts';

/** The stored pages. With a `pageId` it reaches no other, since a turn's list of changes and its undo cover only that page. */
export function storedPageHost({ pages, tables }: Workspace, pageId?: string): PageHost {
  const only = (id: string): string => {
    if (id !== (pageId ?? id))
      throw new Error(`The page "${id}" is not open. Leave pageId out to work on the open page.`);
    return id;
  };
  return {
    catalog,
    ownCatalog: async (id) => pages.ownCatalog(only(id)),
    isolatesCode: true,
    watch: (id, listener) => pages.watch(only(id), listener),
    faultsIn: async (page) => tableFaults(page, catalog, await tables.schemas()),
    read: async (id) => pages.read(only(id)),
    commitsAfter: async (id, revision) => pages.commitsAfter(only(id), revision),
    append: async (id, commit, page) => pages.append(only(id), commit, page),
  };
}
