import { type Author, type Commit, commitBatch, type DocumentStore, type Snapshot } from '@mortise/agent/documents';
import { applyOperation } from '../document/editor.ts';
import { walkNodes } from '../document/nodes.ts';
import type { PageOperation } from '../document/operations.ts';
import type { Page } from '../document/page.ts';
import { PageTree } from '../document/page-tree.ts';
import { EditRefused } from '../edit/edit-page.ts';
import { externalEdits } from '../files/external-edits.ts';

type Pages = DocumentStore<Page, PageOperation>;

/** A page as it was at a revision. Throws `EditRefused` if it has none such. */
export async function readVersion(pages: Pages, id: string, revision: number): Promise<Page> {
  const tree = await rewind(pages, id, await pages.read(id), revision);
  return tree.subtree(tree.rootId);
}

/**
 * Makes the page what it was at a revision, in one more commit, which `turn` can undo. A node that is locked now
 * stays locked. Answers nothing if the page is like that already.
 */
export function restoreVersion(
  pages: Pages,
  id: string,
  revision: number,
  origin: { author: Author; turn: string },
): Promise<Commit<PageOperation> | undefined> {
  return commitBatch(pages, id, { ...origin, restores: revision }, async (now) => {
    const tree = await rewind(pages, id, now, revision);
    for (const { id, locked } of walkNodes(now.document)) {
      if (locked && tree.has(id)) applyOperation(tree, { op: 'set', id, path: ['locked'], value: locked });
    }
    const document = tree.subtree(tree.rootId);
    return { document, edits: externalEdits(now.document, document) };
  });
}

async function rewind(pages: Pages, id: string, now: Snapshot<Page>, revision: number): Promise<PageTree> {
  if (!Number.isInteger(revision) || revision < 0 || revision > now.revision) {
    throw new EditRefused(`The page has no revision ${revision}. They run from 0 to ${now.revision}.`);
  }
  // Commits may have joined the log since `now` was read.
  const commits = (await pages.commitsAfter(id, revision)).slice(0, now.revision - revision);
  const tree = new PageTree(now.document);
  for (const { inverse } of commits.flatMap(({ edits }) => edits).reverse()) applyOperation(tree, inverse);
  return tree;
}
