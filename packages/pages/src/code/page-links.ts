import type { Page } from '../document/page.ts';
import { type PagePart, readParts } from './page-parts.ts';

const SCHEME = 'page:';

export function pageHref(name: string): string {
  return SCHEME + name;
}

/** The name of the page that an `href` leads to, if it leads to one. */
export function linkedPage(href: string): string | undefined {
  return href.startsWith(SCHEME) ? href.slice(SCHEME.length).trim() : undefined;
}

/** The names of the pages that a node leads to, by a link or by `navigate`. */
export function pagesLinkedFrom({ strings, uses }: PagePart): string[] {
  return [...strings.flatMap((text) => linkedPage(text) || []), ...uses.flatMap((use) => [...use.pages])];
}

/** Where a page leads, as far as it is written out: other pages by name, and addresses elsewhere. */
export function linksOf(page: Page): { pages: string[]; addresses: string[] } {
  const parts = readParts(page);
  const addresses = parts.flatMap(({ strings }) => strings.filter(isAddress));
  return { pages: [...new Set(parts.flatMap(pagesLinkedFrom))], addresses: [...new Set(addresses)] };
}

/** Whether a browser can follow it without running a script. */
export function isAddress(href: string): boolean {
  return /^(https?:\/\/|mailto:|tel:)/i.test(href);
}
