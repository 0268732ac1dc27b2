import { MarkupError, type Reading, type Source } from './source.ts';

const CODE_STOP = /[{}"'`/<]/g;
const STRING_STOP = /["'`\\$\n]/g;
const PATTERN_STOP = /[/\\[\]\n]/g;
const LINE_END = /\n/g;
/** After one of these a value starts, so `/` opens a regular expression and `<` opens an element. */
const BEFORE_VALUE = /(?:^|[(,=:?&|[{;!>]|\breturn)$/;

/**
 * Reads JavaScript up to the `}` that closes it, which it consumes. It only finds the end, and leaves the
 * syntax to a real parser. `readElement` reads an element in the code and answers a name to stand in for it.
 */
export function* scanCode(source: Source, readElement: () => Reading<string>): Reading<string> {
  const start = source.offset - 1;
  /** What each open brace returns to: code, or the rest of a template. */
  const open: ('code' | 'template')[] = [];
  let code = '';
  let last = '';
  for (;;) {
    const plain = yield* source.takeUntil(CODE_STOP);
    code += plain;
    last = plain.trim().slice(-8) || last;
    const startsValue = BEFORE_VALUE.test(last);
    if (startsValue && (yield* source.peek()) === '<' && /^<[A-Za-z>]/.test(yield* source.peek(2))) {
      code += yield* readElement();
      last = 'element';
      continue;
    }
    const character = yield* source.take();
    if (!character) throw new MarkupError('this { is never closed. For a brace in text, write {"{"}.', start);
    if (character === '}' && open.length === 0) return code;
    code += character;

    const comment = character === '/' ? yield* takeComment(source) : '';
    if (comment) {
      code += comment;
      continue;
    }
    last = character;
    if (character === '{') open.push('code');
    else if (character === '/' && startsValue) code += yield* takePattern(source);
    else if (/["'`]/.test(character) || (character === '}' && open.pop() === 'template')) {
      const { text, interpolates } = yield* takeString(source, character === '}' ? '`' : character);
      code += text;
      if (interpolates) open.push('template');
      last = interpolates ? '{' : 'string';
    }
  }
}

/** The rest of a comment whose first slash has been read; empty if that slash starts none. */
export function* takeComment(source: Source): Reading<string> {
  if (yield* source.takeIf('*')) return `*${yield* source.takeThrough('*/')}`;
  return (yield* source.peek()) === '/' ? yield* source.takeUntil(LINE_END) : '';
}

function* takeString(source: Source, quote: string): Reading<{ text: string; interpolates: boolean }> {
  let text = '';
  for (;;) {
    text += yield* source.takeUntil(STRING_STOP);
    if (quote === '`' && (yield* source.takeIf('${'))) return { text: `${text}\${`, interpolates: true };
    const character = yield* source.take();
    text += character === '\\' ? character + (yield* source.take()) : character;
    if (!character || character === quote || (character === '\n' && quote !== '`'))
      return { text, interpolates: false };
  }
}

function* takePattern(source: Source): Reading<string> {
  let text = '';
  let inClass = false;
  for (;;) {
    text += yield* source.takeUntil(PATTERN_STOP);
    const character = yield* source.take();
    text += character === '\\' ? character + (yield* source.take()) : character;
    if (character === '[' || character === ']') inClass = character === '[';
    if (!character || character === '\n' || (character === '/' && !inClass)) return text;
  }
}
