import type { Read } from '../messages/message.ts';
import type { DocumentStore } from './commit.ts';
import { splitKey } from './keys.ts';

/**
 * The keys that someone else wrote after the model first saw the document, and that the model has
 * not been shown since. A write that overlaps one of them must be refused.
 */
export async function unseenWrites(
  store: DocumentStore<unknown, unknown>,
  document: string,
  reads: readonly Read[],
  runId: string,
): Promise<string[]> {
  const shownAt = new Map<string, number>();
  let firstRead = Number.POSITIVE_INFINITY;
  for (const read of reads) {
    if (read.document !== document) continue;
    firstRead = Math.min(firstRead, read.revision);
    for (const key of read.shown) shownAt.set(key, Math.max(read.revision, shownAt.get(key) ?? -1));
  }
  if (firstRead === Number.POSITIVE_INFINITY) return [];

  const unseen = new Set<string>();
  for (const commit of await store.commitsAfter(document, firstRead)) {
    if (commit.turn === runId) continue;
    for (const key of commit.edits.flatMap((edit) => edit.writes)) {
      const lastShown = Math.max(shownAt.get(key) ?? -1, shownAt.get(splitKey(key).id) ?? -1);
      if (lastShown < commit.revision) unseen.add(key);
    }
  }
  return [...unseen];
}
