import { mapStrings, walkJson } from '../document/json.ts';
import type { Page } from '../document/page.ts';

const HANDLE = /@handle:[\da-f]{12}/g;
// With `{100,}` in the place of `{100}` and `*`, V8 runs out of stack on a file of some megabytes.
const EMBEDDED_FILE = /data:[\w/+.-]{1,60};base64,[\w+/=-]{100}[\w+/=-]*/g;
const LONGEST_TEXT = 2_000;

/** A copy in which embedded files and very long strings are handles. A handle is a hash of what it stands for. */
export function withHandles<Value>(value: Value): Value {
  return mapStrings(value, (text) => {
    const short = withFileHandles(text);
    return short.length > LONGEST_TEXT ? handleOf(text) : short;
  }) as Value;
}

/** For text that is shown however long it is. */
export function withFileHandles(text: string): string {
  return text.replace(EMBEDDED_FILE, handleOf);
}

/** What the handles of one page stand for. The page is hashed only if a handle turns up. */
export class Handles {
  private readonly page: Page;
  private values: Map<string, string> | undefined;

  constructor(page: Page) {
    this.page = page;
  }

  get(handle: string): string | undefined {
    this.values ??= collect(this.page);
    return this.values.get(handle);
  }

  expand<Value>(value: Value, onStale: (handle: string) => void): Value {
    const expandOne = (handle: string): string => {
      const text = this.get(handle);
      if (text === undefined) onStale(handle);
      return text ?? handle;
    };
    return mapStrings(value, (text) => text.replace(HANDLE, expandOne)) as Value;
  }
}

export function isHandle(text: string): boolean {
  return text.match(HANDLE)?.[0] === text;
}

function collect(page: Page): Map<string, string> {
  const values = new Map<string, string>();
  for (const { value } of walkJson(page)) {
    if (typeof value !== 'string') continue;
    for (const file of value.match(EMBEDDED_FILE) ?? []) values.set(handleOf(file), file);
    if (value.length > LONGEST_TEXT) values.set(handleOf(value), value);
  }
  return values;
}

/** Two multiplicative hashes, 24 bits of each: a page's few long values do not collide by chance. */
function handleOf(text: string): string {
  let a = 0x811c9dc5;
  let b = text.length;
  for (let index = 0; index < text.length; index++) {
    a = Math.imul(a ^ text.charCodeAt(index), 0x01000193);
    b = Math.imul(b ^ (b >>> 15) ^ a, 0x85ebca6b);
  }
  return `@handle:${[a, b].map((half) => (half >>> 8).toString(16).padStart(6, '0')).join('')}`;
}
