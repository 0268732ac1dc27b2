import { Hooks, Lexer, type Links, type MarkedToken, type Token, Tokenizer, type Tokens } from 'marked';
import { closeOpenMarks } from './unfinished.ts';

/** Pairing marks takes quadratic time at worst, so a paragraph with more than this is left as plain text. */
const MOST_MARKS = 1000;
const MARK = /[*_~]|:\/\//g;

const CJK_LETTER = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]`;
const CJK_PUNCTUATION = '[、。〈-】〔-〟！（），：；？“”‘’…]';

const cjkLetter = new RegExp(CJK_LETTER, 'u');
const cjkPunctuation = new RegExp(CJK_PUNCTUATION);
const punctuationBeforeCloser = new RegExp(
  String.raw`(?!\*)\p{P}(?=\*+${CJK_LETTER})|${CJK_PUNCTUATION}(?=\*+[\p{L}\p{N}])`,
  'gu',
);

/** CommonMark expects spaces between words. Chinese and Japanese have none, so its rules bend here. */
class ChatTokenizer extends Tokenizer {
  /** A line that starts with `<` is prose like any other. */
  override html(): undefined {}

  override emStrong(source: string, masked: string, before = ''): Tokens.Em | Tokens.Strong | undefined {
    return super.emStrong(source, masked, source.startsWith('*') && cjkLetter.test(before) ? '' : before);
  }

  override url(source: string): Tokens.Link | undefined {
    const link = super.url(source);
    const end = link?.raw.search(cjkPunctuation) ?? -1;
    return end === -1 ? link : super.url(source.slice(0, end));
  }
}

const hooks = new Hooks();
hooks.emStrongMask = (source: string): string =>
  source.replace(punctuationBeforeCloser, (mark) => 'a'.repeat(mark.length));

export interface Lexed {
  tokens: MarkedToken[];
  /** The link definitions that were given, and those in the source. */
  links: Links;
}

/** With `unfinished`, the marks that are still open where the source ends count as closed. */
export function lex(source: string, links: Links, unfinished: boolean): Lexed {
  const lexer = new Lexer({ gfm: true, breaks: true, tokenizer: new ChatTokenizer(), hooks });
  Object.assign(lexer.tokens.links, links);
  lexer.blockTokens(source, lexer.tokens);

  for (const run of lexer.inlineQueue) {
    if ((run.src.match(MARK)?.length ?? 0) <= MOST_MARKS) continue;
    run.tokens.push({ type: 'text', raw: run.src, text: run.src });
    run.src = '';
  }
  const last = unfinished && endsInText(lexer.tokens) && lexer.inlineQueue.findLast(({ src }) => src !== '');
  if (last) last.src = closeOpenMarks(last.src);

  // With no more blocks to read, this only works through the queue of inline text.
  const tokens = lexer.lex('');
  return { tokens: tokens as MarkedToken[], links: tokens.links };
}

function endsInText(tokens: Token[]): boolean {
  const last = (tokens as MarkedToken[]).findLast(({ type }) => type !== 'space');
  switch (last?.type) {
    case 'list':
      return endsInText(last.items.at(-1)?.tokens ?? []);
    case 'blockquote':
      return endsInText(last.tokens);
    case 'table':
      return (last.rows.at(-1) ?? []).some((cell) => cell.text !== '');
    case 'heading':
    case 'paragraph':
    case 'text':
      return last.text !== '';
    default:
      return false;
  }
}
