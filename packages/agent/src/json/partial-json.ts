export type JsonPath = readonly (string | number)[];

/** `path` is reused between calls: copy it to keep it. */
export interface PartialJsonListener {
  /** More text of the string at `path`, unescaped. */
  onStringDelta?(path: JsonPath, text: string): void;
  /** The value at `path` is complete. */
  onValue?(path: JsonPath, value: unknown): void;
}

type Container = Record<string, unknown> | unknown[];

const ESCAPES: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' };
const STRING_STOP = /["\\]/g;
const LITERAL_STOP = /[\s,\]}]/g;

/**
 * Parses JSON as it streams, looking at each character once. It is for previews: it never throws,
 * and what it makes of malformed text is unspecified, so parse the finished text with `JSON.parse`.
 */
export class PartialJson {
  /** Everything so far, unfinished strings included. It is one object, mutated by each `push`. */
  value: unknown;
  private readonly listener: PartialJsonListener;
  private readonly open: Container[] = [];
  private readonly path: (string | number)[] = [];
  private reading: 'structure' | 'key' | 'string' | 'literal' = 'structure';
  private expectsKey = false;
  private token = '';
  private unfinishedEscape = '';

  constructor(listener: PartialJsonListener = {}) {
    this.listener = listener;
  }

  push(fragment: string): void {
    const text = this.unfinishedEscape + fragment;
    this.unfinishedEscape = '';
    let at = 0;
    while (at < text.length) {
      if (this.reading === 'structure') at = this.readStructure(text, at);
      else if (this.reading === 'literal') at = this.readLiteral(text, at);
      else at = this.readString(text, at);
    }
  }

  private readStructure(text: string, at: number): number {
    const character = text.charAt(at);
    if (character === '{' || character === '[') {
      const container = character === '{' ? {} : [];
      this.place(container);
      this.open.push(container);
      this.expectsKey = character === '{';
      this.path.push(this.expectsKey ? '' : 0);
    } else if (character === '}' || character === ']') {
      const container = this.open.pop();
      this.path.pop();
      this.expectsKey = false;
      this.listener.onValue?.(this.path, container);
    } else if (character === ',') {
      const container = this.open[this.open.length - 1];
      if (Array.isArray(container)) this.path[this.path.length - 1] = container.length;
      else this.expectsKey = container !== undefined;
    } else if (character === '"') {
      this.reading = this.expectsKey ? 'key' : 'string';
      this.token = '';
    } else if (character > ' ' && character !== ':') {
      this.reading = 'literal';
      this.token = character;
    }
    return at + 1;
  }

  private readLiteral(text: string, at: number): number {
    const stop = find(LITERAL_STOP, text, at);
    this.token += text.slice(at, stop);
    if (stop === text.length) return stop;
    const { token } = this;
    this.finish(token === 'null' ? null : token === 'true' || (token !== 'false' && Number(token)));
    return stop;
  }

  private readString(text: string, from: number): number {
    let added = '';
    let at = from;
    for (;;) {
      const stop = find(STRING_STOP, text, at);
      added += text.slice(at, stop);
      at = stop;
      if (text[at] !== '\\') break;
      const code = text.charAt(at + 1);
      const end = at + (code === 'u' ? 6 : 2);
      if (end > text.length) {
        this.unfinishedEscape = text.slice(at);
        at = text.length;
        break;
      }
      added +=
        code === 'u' ? String.fromCharCode(Number.parseInt(text.slice(at + 2, end), 16)) : (ESCAPES[code] ?? code);
      at = end;
    }
    this.token += added;
    if (this.reading === 'string' && added) {
      this.place(this.token);
      this.listener.onStringDelta?.(this.path, added);
    }
    if (at === text.length) return at;

    if (this.reading === 'key') {
      this.path[this.path.length - 1] = this.token;
      this.expectsKey = false;
      this.reading = 'structure';
    } else {
      this.finish(this.token);
    }
    return at + 1;
  }

  private finish(value: unknown): void {
    this.place(value);
    this.reading = 'structure';
    this.listener.onValue?.(this.path, value);
  }

  private place(value: unknown): void {
    const container = this.open[this.open.length - 1] as Record<string | number, unknown> | undefined;
    const key = this.path[this.path.length - 1];
    if (container === undefined || key === undefined) this.value = value;
    else if (key !== '__proto__') container[key] = value;
  }
}

function find(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex - 1 : text.length;
}
