import { isRecord } from '../../json/values.ts';

export type KeyPath = (string | number)[];

/** A fault that keeps one server or card from loading. `at` leads from its entry to the value at fault. */
export class EntryError extends Error {
  readonly at: KeyPath;

  constructor(message: string, ...at: KeyPath) {
    super(message);
    this.at = at;
  }
}

/** The fields of one server or card. Each reader takes the spellings of a field, and throws if its type is wrong. */
export class Entry {
  private readonly fields: Record<string, unknown>;
  private readonly asked = new Set<string>();

  constructor(value: unknown) {
    if (!isRecord(value)) throw new EntryError('it must be an object.');
    this.fields = value;
  }

  /** The fields that no reader asked for. */
  get unread(): string[] {
    return Object.keys(this.fields).filter((key) => !this.asked.has(key));
  }

  /** The first of these spellings that has a value. */
  key(...spellings: string[]): string | undefined {
    for (const key of spellings) this.asked.add(key);
    return spellings.find((key) => (this.fields[key] ?? undefined) !== undefined);
  }

  any(...spellings: string[]): unknown {
    const key = this.key(...spellings);
    return key && this.fields[key];
  }

  text(...spellings: string[]): string | undefined {
    return this.read(spellings, 'text', (value) => typeof value === 'string');
  }

  flag(...spellings: string[]): boolean | undefined {
    return this.read(spellings, 'true or false', (value) => typeof value === 'boolean');
  }

  list(...spellings: string[]): string[] {
    const fits = (value: unknown): value is Scalar[] => Array.isArray(value) && value.every(isScalar);
    return this.read(spellings, 'a list of text, such as ["a", "b"]', fits)?.map(String) ?? [];
  }

  /** A null stands for a value that is left out. */
  map(...spellings: string[]): Record<string, Scalar> {
    const fits = (value: unknown): value is Record<string, Scalar | null> =>
      isRecord(value) && Object.values(value).every((item) => item === null || isScalar(item));
    const entries = Object.entries(this.read(spellings, 'an object of text, such as {"a": "b"}', fits) ?? {});
    return Object.fromEntries(entries.filter((entry): entry is [string, Scalar] => entry[1] !== null));
  }

  read<Value>(spellings: string[], expected: string, fits: (value: unknown) => value is Value): Value | undefined {
    const key = this.key(...spellings);
    if (!key) return undefined;
    const value = this.fields[key];
    if (!fits(value)) throw new EntryError(`"${key}" must be ${expected}.`, key);
    return value;
  }
}

type Scalar = string | number | boolean;

function isScalar(value: unknown): value is Scalar {
  return typeof value !== 'object';
}
