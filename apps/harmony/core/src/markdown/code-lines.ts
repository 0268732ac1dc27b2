import { usualName } from '@mortise/chat/presentation';
import type { TokenStream } from 'prismjs';
import type { TextLine } from '../api.js';
import { tokensOf } from './grammars.js';
import { type Piece, toLine } from './text-runs.ts';

/** Colouring runs on the UI thread, so what lies past this stays plain. So does minified code. */
const MOST_COLOURED = 12_000;
const MINIFIED = /^.{1000}/m;
/** A growing block is coloured again once it is this much longer, which keeps the total cost linear. */
const GROWTH = 1.15;

const KINDS = {
  comment: 'comment prolog doctype',
  keyword: 'keyword atrule important instruction',
  string: 'string char attr-value regex',
  constant: 'number boolean constant property attr-name key null variable',
  function: 'function function-variable macro',
  type: 'class-name builtin tag selector annotation decorator',
  '': 'operator punctuation interpolation',
};
const COLOURS = new Map(Object.entries(KINDS).flatMap(([kind, types]) => types.split(' ').map((type) => [type, kind])));

/** The lines of one code block, as it grows. Lines since the last colouring are plain. */
export class CodeLines {
  private coloured = { text: '', language: '', lines: [] as TextLine[] };

  update(text: string, language: string, growing: boolean): TextLine[] {
    const ended = `${text}\n`;
    const wholeLines = ended.slice(0, (growing ? text : ended).lastIndexOf('\n', MOST_COLOURED) + 1);
    const before = this.coloured;
    const stale = before.language !== language || !ended.startsWith(before.text);
    if (stale || wholeLines.length > before.text.length * (growing ? GROWTH : 1)) {
      this.coloured = { text: wholeLines, language, lines: colour(wholeLines, language) };
    }
    const { lines } = this.coloured;
    const rest = ended.slice(this.coloured.text.length).split('\n').slice(0, -1);
    return [...lines, ...rest.map((line, index) => toLine([{ text: line || ' ' }], lines.length + index))];
  }
}

/** `text` is empty or ends in a line break. */
function colour(text: string, language: string): TextLine[] {
  const lines: Piece[][] = [[]];
  function add(tokens: TokenStream, colour: string): void {
    if (Array.isArray(tokens)) for (const token of tokens) add(token, colour);
    else if (typeof tokens !== 'string') add(tokens.content, COLOURS.get(tokens.type) ?? colour);
    else {
      for (const [index, part] of tokens.split('\n').entries()) {
        if (index > 0) lines.push([]);
        const line = lines.at(-1) as Piece[];
        const last = line.at(-1);
        if (last?.colour === colour) last.text += part;
        else if (part) line.push({ text: part, colour });
      }
    }
  }
  add(MINIFIED.test(text) ? text : tokensOf(text, usualName(language)), '');
  // ArkUI gives an empty Text no height.
  return lines.slice(0, -1).map((pieces, index) => toLine(pieces.length > 0 ? pieces : [{ text: ' ' }], index));
}
