import type { Grant } from '@mortise/pages';

interface Reach {
  grants: Grant[];
  workflows: string[];
}

/** What a page allows of itself, and the pages that it leads to. */
export interface OwnTerms extends Reach {
  links: { name: string; pageId: string }[];
}

/** All that a visitor could do on a page and on those that it leads to, short of coming back to `from`. */
export async function reachFrom(
  start: string,
  from: string,
  versionsOf: (pageId: string) => Promise<OwnTerms[]>,
): Promise<Reach> {
  const pageIds = new Set([start]);
  const grants = new Set<string>();
  const workflows = new Set<string>();
  for (const pageId of pageIds) {
    for (const version of pageId === from ? [] : await versionsOf(pageId)) {
      for (const grant of version.grants) grants.add(JSON.stringify(grant));
      for (const name of version.workflows) workflows.add(name);
      for (const link of version.links) pageIds.add(link.pageId);
    }
  }
  return { grants: [...grants].sort().map((grant) => JSON.parse(grant)), workflows: [...workflows].sort() };
}

/** A link works only while it leads to no more than the person was shown when they published it. */
export function staysWithin(link: Reach, reach: Reach): boolean {
  const shown = new Set(link.grants.map((grant) => JSON.stringify(grant)));
  return (
    reach.grants.every((grant) => shown.has(JSON.stringify(grant))) &&
    reach.workflows.every((name) => link.workflows.includes(name))
  );
}
