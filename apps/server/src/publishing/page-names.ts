import { linksOf, type Page } from '@mortise/pages';
import type { PageStore } from '../store/pages.ts';

/** The ids of the pages that have names. Of two with one name, a link means the one that was changed last. */
export async function pageIdsByName(pages: PageStore): Promise<Map<string, string>> {
  const ids = new Map<string, string>();
  let cursor: string | undefined;
  do {
    const list = await pages.list(200, cursor);
    for (const { id, name } of list.pages) if (name && !ids.has(name)) ids.set(name, id);
    cursor = list.next;
  } while (cursor);
  return ids;
}

/** The pages that a page leads to, less those that do not exist. */
export function linkedPages(page: Page, ids: Map<string, string>): { name: string; pageId: string }[] {
  return linksOf(page).pages.flatMap((name) => {
    const pageId = ids.get(name);
    return pageId === undefined ? [] : { name, pageId };
  });
}
