import { toText } from './coerce.ts';
import { type Expression, evaluate, type Scope } from './expression.ts';

/** A URL is matched so that it is left whole. An underscore inside a word marks nothing. */
const MARKS = /https?:\/\/\S+|([\\*`~[]|^[#>]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}]))/gu;

/** A Text's Markdown, in which what `${…}` takes from the data stays as it is: `2*3*4` is no emphasis. */
export function evaluateMarkdown(text: Expression, scope: Scope): unknown {
  if (text.is !== 'text' && !text.interpolated) return evaluate(text, scope);
  let markdown = '';
  let inCode = false;
  for (const part of text.is === 'text' ? text.parts : [text]) {
    const value = toText(evaluate(part, scope));
    if (part.is === 'literal' && (value.match(/`+/g)?.length ?? 0) % 2 === 1) inCode = !inCode;
    markdown +=
      part.is === 'literal' || inCode ? value : value.replace(MARKS, (found, mark) => (mark ? `\\${mark}` : found));
  }
  return markdown;
}

export function withoutEscapes(markdown: string): string {
  return markdown.replace(/\\([\\*`~[#>_])/g, '$1');
}
