import type { Page, Patch } from '@mortise/pages';

/**
 * What the studio sends to the frame, once the frame is `ready`. The frame's origin is opaque, so the target origin
 * is `*`. A frame keeps the running page's state from one `show` to the next: load a new frame for another page.
 */
export type StudioMessage =
  /** The first has the `page`. Later ones need only a `patch` to the page on show. */
  | { type: 'show'; page?: Page; patch?: Patch; draftIds: string[]; colorScheme: 'light' | 'dark' }
  | { type: 'select'; ids: string[] }
  /** Scrolls to the nodes and flashes them. */
  | { type: 'reveal'; ids: string[] };

/** What the frame sends to the studio. Page code can forge any of these, so the studio parses them as outside input. */
export type FrameMessage =
  | { type: 'ready' }
  | { type: 'selected'; ids: string[] }
  /** A valid form was submitted. */
  | { type: 'submitted'; values: Record<string, unknown> }
  /** A link was clicked and not followed. */
  | { type: 'navigate'; href: string };
