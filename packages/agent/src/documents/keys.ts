// Ids come from other people's files, so the separator is a character that no id or name is expected to hold.
const SEPARATOR = '\u001f';

/** Names one field of one item. The item's bare id is a key too, and covers all of its fields. */
export function fieldKey(id: string, field: string): string {
  return id + SEPARATOR + field;
}

export function splitKey(key: string): { id: string; field?: string } {
  const at = key.indexOf(SEPARATOR);
  return at < 0 ? { id: key } : { id: key.slice(0, at), field: key.slice(at + 1) };
}

/** A set of keys that knows an item overlaps each of its fields. */
export class KeySet {
  private readonly byItem = new Map<string, Set<string>>();

  constructor(keys: Iterable<string> = []) {
    for (const key of keys) {
      const { id } = splitKey(key);
      this.byItem.set(id, (this.byItem.get(id) ?? new Set<string>()).add(key));
    }
  }

  /** The members that a write to any of `keys` would overwrite. */
  overlapping(keys: readonly string[]): string[] {
    return keys.flatMap((key) => {
      const { id } = splitKey(key);
      const members = [...(this.byItem.get(id) ?? [])];
      return key === id ? members : members.filter((member) => member === key || member === id);
    });
  }
}
