import { isRecord } from '../../json/values.ts';
import { CardError } from './card-error.ts';

export type Path = readonly string[];

/** A JSON Pointer. One without a leading slash is relative to `base`, the current item of a list. */
export function toPath(pointer: string, base: Path = []): Path {
  const keys = pointer.split('/').filter((key) => key !== '' && key !== '.');
  return [...(pointer.startsWith('/') ? [] : base), ...keys.map((key) => key.replace(/~1/g, '/').replace(/~0/g, '~'))];
}

export function toPointer(path: Path): string {
  return path.map((key) => `/${key.replace(/~/g, '~0').replace(/\//g, '~1')}`).join('');
}

export function valueAt(data: unknown, path: Path): unknown {
  let value = data;
  for (const key of path) {
    if (typeof value !== 'object' || value === null || !Object.getOwnPropertyDescriptor(value, key)) return undefined;
    value = (value as Record<string, unknown>)[key];
  }
  return value;
}

/** A copy with `value` at `path`. Computed keys define own properties, so `__proto__` is a key like any other. */
export function withValue(data: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const changed = withValue(valueAt(data, [key]), rest, value);
  const list = data ?? (key === '0' ? [] : undefined);
  if (!Array.isArray(list)) return { ...(isRecord(data) ? data : {}), [key]: changed };

  const index = key === '-' ? list.length : Number(key);
  if (!Number.isInteger(index) || index < 0 || index > list.length) {
    throw new CardError(`A path has "${key}" where a list takes an index from 0 to ${list.length}.`);
  }
  return [...list.slice(0, index), changed, ...list.slice(index + 1)];
}

/** `data`, with what it leaves out taken from `defaults`. */
export function withDefaults(data: unknown, defaults: unknown): unknown {
  if (!isRecord(data) || !isRecord(defaults)) return data === undefined ? defaults : data;
  const keys = Object.keys({ ...defaults, ...data });
  return Object.fromEntries(keys.map((key) => [key, withDefaults(valueAt(data, [key]), valueAt(defaults, [key]))]));
}
