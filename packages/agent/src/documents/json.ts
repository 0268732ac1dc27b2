import { isRecord } from '../json/values.ts';

export { isRecord };
export type Path = readonly (string | number)[];

export function isEmptyRecord(value: unknown): boolean {
  return isRecord(value) && Object.keys(value).length === 0;
}

/** Names come from models and files, so `constructor` must not find what every object inherits. */
export function own<Value>(record: Readonly<Record<string, Value>> | undefined, key: string): Value | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

export function valueAt(root: unknown, path: Path): unknown {
  let value = root;
  for (const key of path) {
    if (typeof value !== 'object' || value === null) return undefined;
    value = own(value as Record<string, unknown>, String(key));
  }
  return value;
}

/** A copy with `value` at `path`; `undefined` deletes. Containers in `copies` are ours already, and change in place. */
export function withValueAt<Root>(root: Root, path: Path, value: unknown, copies = new WeakSet<object>()): Root {
  const [key, ...rest] = path;
  if (key === undefined) return value as Root;
  const container = typeof root === 'object' && root !== null ? root : {};
  const copy = copies.has(container) ? container : Array.isArray(container) ? [...container] : { ...container };
  copies.add(copy);
  const inner = withValueAt(valueAt(copy, [key]), rest, value, copies);
  if (inner === undefined) Reflect.deleteProperty(copy, key);
  // Assigning would take a key named `__proto__` for the prototype.
  else Object.defineProperty(copy, key, { value: inner, enumerable: true, writable: true, configurable: true });
  return copy as Root;
}

/** Deep equality, whatever the order of keys. `ignored` names entries that count as absent. */
export function sameJson(a: unknown, b: unknown, ignored?: (key: string, value: unknown) => boolean): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => sameJson(item, b[index], ignored));
  }
  if (!isRecord(a) || !isRecord(b)) return false;
  const keysOf = (record: Record<string, unknown>): string[] =>
    Object.keys(record).filter((key) => !ignored?.(key, record[key]));
  const keys = keysOf(a);
  return keys.length === keysOf(b).length && keys.every((key) => sameJson(a[key], own(b, key), ignored));
}

export function mapValues(
  record: Record<string, unknown>,
  change: (value: unknown, key: string) => unknown,
): Record<string, unknown> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}

/** A copy with every string changed, except inside the values that are `spared`. */
export function mapStrings(
  value: unknown,
  change: (text: string) => unknown,
  spared?: (value: unknown) => boolean,
): unknown {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change, spared));
  return isRecord(value) && !spared?.(value) ? mapValues(value, (item) => mapStrings(item, change, spared)) : value;
}

/** A value and everything inside it, with how deep each lies. It does not recurse, so it is safe on any input. */
export function* walkJson(root: unknown): Generator<{ value: unknown; depth: number }> {
  const pending = [{ value: root, depth: 0 }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    yield next;
    if (typeof next.value !== 'object' || next.value === null) continue;
    for (const value of Object.values(next.value).reverse()) pending.push({ value, depth: next.depth + 1 });
  }
}

/** One value or several, as a list. */
export function toList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : value === undefined ? [] : [value];
}
