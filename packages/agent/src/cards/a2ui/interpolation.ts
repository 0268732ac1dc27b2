import { CardError, quote } from './card-error.ts';

const DEEPEST = 32;
const STRING = /\s*(?:'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)")/y;
const WORD = /\s*([^\s(){},:'"$]+)/y;
const SCALAR = /^(?:true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d+)?)$/;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

/** Splits the text of a `formatString` into literals, bindings and calls, written as A2UI v1.0 writes them. */
export function parseInterpolation(text: string): unknown[] {
  let at = 0;

  function take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) at = pattern.lastIndex;
    return match;
  }

  function expected(what: string): never {
    throw new CardError(`expected ${what} at ${quote(text.slice(at))} in ${quote(text)}.`);
  }

  function closed(value: unknown): unknown {
    return take(/\s*\}/y) ? value : expected('"}" (there are no operators, only paths and calls)');
  }

  function expression(depth: number): unknown {
    if (depth > DEEPEST) expected('less nesting');
    if (take(/\s*\$\{/y)) return closed(expression(depth + 1));
    const string = take(STRING);
    if (string) return (string[1] ?? string[2] ?? '').replace(/\\(.)/g, (_, letter) => ESCAPES[letter] ?? letter);
    const word = take(WORD)?.[1] ?? expected('a path or a call');
    if (!take(/\s*\(/y)) return SCALAR.test(word) ? JSON.parse(word) : { '@path': word };

    const args: [string, unknown][] = [];
    while (!take(/\s*\)/y)) {
      const name = take(/\s*(\w+)\s*:/y)?.[1] ?? expected('a named argument, such as "value:"');
      args.push([name, expression(depth + 1)]);
      take(/\s*,/y);
    }
    return { '@call': word, args: Object.fromEntries(args) };
  }

  const parts: unknown[] = [];
  while (at < text.length) {
    if (take(/\\\$\{/y)) parts.push('${');
    else if (take(/\$\{/y)) parts.push(closed(expression(0)));
    else parts.push(take(/[^$\\]+|[$\\]/y)?.[0]);
  }
  return parts;
}
