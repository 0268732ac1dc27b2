import type { Finding, Page } from '@mortise/pages';

/** The one message that a viewer gets, once it is `ready`. */
export interface ViewerOrder {
  type: 'show' | 'inspect';
  page: Page;
}

/** Page code can forge any of these. */
export type ViewerMessage =
  { type: 'ready' } | { type: 'navigate'; href: string } | { type: 'inspected'; findings: Finding[] };

export const MOST_FINDINGS = 200;

/** What a write gets while the page is being inspected. It is no fault of the page. */
export const WRITE_REFUSED = 'Nothing is saved during a check.';
