// While a page is edited by hand, the studio covers the frame and takes every press and key itself. The frame only
// says where things are, so page code that forges an answer can misplace a gesture, but cannot make one.

/** In the frame's own pixels, from the corner of its viewport. */
export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export interface NodeBox {
  id: string;
  box: Box;
  /** Its siblings are beside it, not above and below. */
  inRow: boolean;
}

export interface Hit {
  /** The nodes at a point, the innermost first and the page last. */
  path: NodeBox[];
  /** Of the innermost node's children, the nearest. */
  near?: NodeBox;
  /** The width of the page's scroll bar. */
  gutter: number;
}

export const TEXT_STYLES = [
  'color',
  'fontFamily',
  'fontSize',
  'fontStyle',
  'fontWeight',
  'letterSpacing',
  'lineHeight',
  'textAlign',
  'textTransform',
] as const;

export interface TextPlace {
  /** Which of the texts that were asked for. */
  index: number;
  box: Box;
  /** It wraps at the width of its box. */
  wraps: boolean;
  style: Record<(typeof TEXT_STYLES)[number], string>;
}

/** Each is answered once, on the port that comes with it. */
export type Question =
  | { type: 'hit'; at: Point }
  /** Finds one of a node's texts, by preference the one at a point, and hides it until `showText`. */
  | { type: 'findText'; id: string; texts: string[]; at?: Point };

export type EditingMessage =
  /** With `holdStill`, the page does not scroll to follow a draft. */
  | { type: 'mode'; editing: boolean; holdStill: boolean; zoom: number }
  /** Highlights what the last turn changed. */
  | { type: 'mark'; ids: string[] }
  | { type: 'scroll'; at: Point; by: Point }
  /** Scrolls to a node that is out of view. */
  | { type: 'approach'; id: string }
  | { type: 'showText' };
