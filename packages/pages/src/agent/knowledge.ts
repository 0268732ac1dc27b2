import type { Read } from '@mortise/agent';
import { splitKey, unseenWrites } from '@mortise/agent/documents';
import type { PageHost } from '../host/page-host.ts';

/** What the model knew of the page when it wrote a batch. */
export interface Knowledge {
  wasShown(key: string): boolean;
  /** What others have written since. */
  unseen: string[];
  /** Those of `unseen` that took a node out of a parent in which the model still takes it to be. */
  departures: { key: string; parent: string }[];
}

/** `reads` are all of this one page, and there is at least one. */
export async function knowledgeOf(
  host: PageHost,
  pageId: string,
  reads: readonly Read[],
  runId: string,
): Promise<Knowledge> {
  const shownAt = new Map<string, number>();
  for (const { revision, shown } of reads) {
    for (const key of shown) shownAt.set(key, Math.max(revision, shownAt.get(key) ?? 0));
  }
  const unseen = await unseenWrites(host, pageId, reads, runId);
  const isUnseen = new Set(unseen);
  const firstRead = Math.min(...reads.map(({ revision }) => revision));
  const commits = unseen.length > 0 ? await host.commitsAfter(pageId, firstRead) : [];
  const departures = commits.flatMap(({ revision, edits }) =>
    edits.flatMap(({ inverse, writes: [key = ''] }) => {
      // The inverse of a removal or a move says where the node was.
      const parent = 'to' in inverse ? inverse.to.parent : undefined;
      return parent && isUnseen.has(key) && (shownAt.get(parent) ?? -1) < revision ? { key, parent } : [];
    }),
  );
  return { unseen, departures, wasShown: (key) => shownAt.has(key) || shownAt.has(splitKey(key).id) };
}
