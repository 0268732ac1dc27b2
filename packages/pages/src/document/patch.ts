import { isRecord, own } from './json.ts';

/** The difference between two JSON values. */
export type Patch =
  | { value: unknown }
  /** An entry with no patch is deleted. */
  | { entries: [key: string, patch?: Patch][] }
  /** What stands between a list's first `head` and last `tail` items. `from` is an index in the old list. */
  | { head: number; tail: number; items: { from?: number; patch?: Patch }[] };

/**
 * For keeping a page in step across `postMessage`. Objects that the two values share are never looked into, so the
 * patch of an edit is as small as the edit. Answers nothing if they are equal.
 */
export function diffJson(before: unknown, after: unknown): Patch | undefined {
  if (before === after) return undefined;
  if (Array.isArray(before) && Array.isArray(after)) return diffLists(before, after);
  if (!isRecord(before) || !isRecord(after)) return { value: after };
  const entries: [string, Patch?][] = Object.keys(before).flatMap((key) => (Object.hasOwn(after, key) ? [] : [[key]]));
  for (const [key, value] of Object.entries(after)) {
    const patch = diffJson(own(before, key), value);
    if (patch) entries.push([key, patch]);
  }
  return entries.length > 0 ? { entries } : undefined;
}

function diffLists(before: unknown[], after: unknown[]): Patch | undefined {
  const shared = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shared && before[head] === after[head]) head++;
  while (head + tail < shared && before.at(-1 - tail) === after.at(-1 - tail)) tail++;

  const keyOf = (item: unknown, index: number): unknown => (isRecord(item) && item.id) || index;
  const places = new Map(before.slice(head, before.length - tail).map((item, at) => [keyOf(item, at), head + at]));
  const items = after.slice(head, after.length - tail).map((item, at) => {
    const from = places.get(keyOf(item, at));
    return { from, patch: diffJson(from === undefined ? undefined : before[from], item) };
  });
  const isSame = before.length === after.length && items.every(({ from, patch }, at) => !patch && from === head + at);
  return isSame ? undefined : { head, tail, items };
}

/** The result shares with `before` all that the patch leaves alone. */
export function applyPatch(before: unknown, patch: Patch | undefined): unknown {
  if (!patch) return before;
  if ('value' in patch) return patch.value;
  if ('items' in patch) {
    const list = before as unknown[];
    const items = patch.items.map((item) => applyPatch(list[item.from ?? -1], item.patch));
    return [...list.slice(0, patch.head), ...items, ...list.slice(list.length - patch.tail)];
  }
  const entries = new Map(Object.entries(before as object));
  for (const [key, inner] of patch.entries) {
    if (inner) entries.set(key, applyPatch(entries.get(key), inner));
    else entries.delete(key);
  }
  return Object.fromEntries(entries);
}
