import type { Grant } from '@mortise/pages';
import type { Terms } from './schemas.ts';

/** What a page allows of itself, and the ids of the pages that it leads to. */
export interface OwnTerms {
  grants: Grant[];
  links: { pageId: string }[];
}

/** All that a visitor could do on a page and on those that it leads to, short of coming back to `from`. */
export async function reachFrom(
  start: string,
  from: string,
  versionsOf: (pageId: string) => Promise<OwnTerms[]>,
): Promise<Grant[]> {
  const pageIds = new Set([start]);
  const grants = new Set<string>();
  for (const pageId of pageIds) {
    for (const version of pageId === from ? [] : await versionsOf(pageId)) {
      for (const grant of version.grants) grants.add(JSON.stringify(grant));
      for (const link of version.links) pageIds.add(link.pageId);
    }
  }
  return [...grants].sort().map((grant) => JSON.parse(grant));
}

/** A link works only while it leads to no more than the person was shown when they published it. */
export function staysWithin(link: Terms['links'][number], reach: Grant[]): boolean {
  const shown = new Set(link.grants.map((grant) => JSON.stringify(grant)));
  return reach.every((grant) => shown.has(JSON.stringify(grant)));
}
