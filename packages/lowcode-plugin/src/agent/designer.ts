import type { Page, PageHost } from '@mortise/pages';

/** A page as it will be if the edits that the model is writing are committed. */
export interface Draft {
  page: Page;
  /** The roots of the subtrees that are new. */
  draftIds: string[];
  /** The page as it is. `page` shares every untouched node with it. */
  committed: Page;
}

/** A `PageHost` with a canvas, on which one page is open. */
export interface Designer extends PageHost {
  /** The page that a request is about. */
  openPageId(): string | undefined;
  /** Draws a draft in place of the page, or without one the page again. A draft is never stored. */
  showDraft?(pageId: string, draft: Draft | undefined): void;
}
