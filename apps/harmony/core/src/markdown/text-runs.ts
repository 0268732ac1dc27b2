import type { Inline } from '@mortise/agent/markdown';
import type { TextLine, TextRun } from '../api.js';
import { labels } from '../language.ts';

export type Piece = Partial<Omit<TextRun, 'id'>> & { text: string };
type Style = Omit<Piece, 'text'>;

const PLAIN = { bold: false, italic: false, strike: false, code: false, href: '', colour: '' };
const MARKS = { strong: { bold: true }, emphasis: { italic: true }, strike: { strike: true } };

/** ArkUI's spans do not nest, so each run carries every mark that is round it. */
export function piecesOf(content: readonly Inline[], style: Style = {}): Piece[] {
  return content.flatMap((inline): Piece | Piece[] => {
    switch (inline.type) {
      case 'text':
        return { ...style, text: inline.text };
      case 'code':
        return { ...style, code: true, text: inline.text };
      case 'break':
        return { text: '\n' };
      case 'link':
        return piecesOf(inline.content, { ...style, href: inline.href });
      case 'image':
        // A URL that a model wrote can carry data away, so it opens only at a tap, with its host named.
        return { ...style, href: inline.source, text: labels.loadImage(hostName(inline.source)) };
      default:
        return piecesOf(inline.content, { ...style, ...MARKS[inline.type] });
    }
  });
}

export function hostName(url: string): string {
  return URL.canParse(url) ? new URL(url).host : '';
}

export function toRuns(pieces: readonly Piece[]): TextRun[] {
  return pieces.map((piece, index) => ({ ...PLAIN, ...piece, id: `${index} ${JSON.stringify(piece)}` }));
}

export function toLine(pieces: readonly Piece[], index: number): TextLine {
  const runs = toRuns(pieces);
  return { id: `${index} ${runs.map(({ id }) => id).join()}`, runs };
}
