import { type DocumentStore, undoTurn } from '@mortise/agent/documents';
import { openPageEditor } from '../document/editor.ts';
import type { PageOperation } from '../document/operations.ts';
import type { Page } from '../document/page.ts';
import type { PageHost } from '../host/page-host.ts';

/** One turn's work on a page. */
export interface PageTurn {
  pageId: string;
  turn: string;
  /** The page's revision before the turn. */
  revision: number;
}

/** The page as it is, and as undoing the turn would leave it: with what a person did meanwhile. Nothing is stored. */
export async function withAndWithoutTurn(
  host: PageHost,
  { pageId, turn, revision }: PageTurn,
): Promise<{ after: Page; before: Page }> {
  const snapshot = await host.read(pageId);
  let before = snapshot.document;
  const trial: DocumentStore<Page, PageOperation> = {
    read: async () => snapshot,
    commitsAfter: (id) => host.commitsAfter(id, revision),
    async append(_id, _commit, page): Promise<boolean> {
      before = page;
      return true;
    },
  };
  await undoTurn(trial, openPageEditor, { id: pageId, turn, author: { kind: 'agent' } });
  return { after: snapshot.document, before };
}
