import { clip, isRecord, offer } from '@mortise/agent/documents';
import type { Resource } from '../document/host.ts';

export interface Setting {
  type: keyof typeof TYPES;
  required?: boolean;
  default?: unknown;
  options?: readonly string[];
  min?: number;
  max?: number;
  /** It cannot hold expressions, so no data can steer it. One that `names` something is always fixed. */
  fixed?: boolean;
  names?: Resource;
  hint?: string;
}

type Check = (value: unknown) => boolean;

const isText: Check = (value) => typeof value === 'string';
const isPlain: Check = (value) => typeof value !== 'object' || value === null;
const recordOf =
  (check: Check): Check =>
  (value) =>
    isRecord(value) && Object.values(value).every(check);

const TYPES = {
  text: ['text', isText],
  number: ['a number', Number.isFinite],
  boolean: ['true or false', (value) => typeof value === 'boolean'],
  list: ['a list', Array.isArray],
  texts: ['a list of texts', (value) => Array.isArray(value) && value.every(isText)],
  object: ['an object', isRecord],
  /** What a table's row holds. */
  cells: ['an object of plain values', recordOf(isPlain)],
  json: ['any JSON', () => true],
  /** The body of a function, which `NodeContext.execute` runs. */
  code: ['JavaScript', isText],
  /** These two evaluate to `SecretText`, with each value encoded for its place. */
  url: ['a URL', isText],
  headers: ['an object of texts', recordOf(isText)],
} satisfies Record<string, [expected: string, Check]>;

export function isFixed({ fixed, names, type }: Setting): boolean {
  return Boolean(fixed || names) || type === 'code';
}

export function carriesSecrets({ type }: Setting): boolean {
  return type === 'url' || type === 'headers';
}

/** What is wrong with a value, whether it was written or computed. The text follows the setting's name. */
export function valueFault(
  { type, options, min = -Infinity, max = Infinity }: Setting,
  value: unknown,
): string | undefined {
  const [expected, holds] = TYPES[type];
  const shown = (): string => clip(JSON.stringify(value), 80);
  if (!holds(value)) return `must be ${expected}, not ${shown()}.`;
  if (options && !options.includes(String(value))) return `cannot be ${shown()}. ${offer(String(value), options)}`;
  if (typeof value !== 'number') return undefined;
  if (value < min) return `must be at least ${min}, not ${value}.`;
  return value > max ? `must be at most ${max}, not ${value}.` : undefined;
}
