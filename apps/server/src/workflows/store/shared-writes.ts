import { setImmediate } from 'node:timers/promises';

const MOST_ITEMS = 500;

/** Gathers what arrives during one write into the next, so that under load many runs share one trip to the disk. */
export class SharedWrites<Item, Result> {
  private readonly write: (items: Item[]) => Promise<Result>;
  private open: { items: Item[]; written: Promise<Result> } | undefined;
  private last: Promise<unknown> = Promise.resolve();

  constructor(write: (items: Item[]) => Promise<Result>) {
    this.write = write;
  }

  /** Settles as the write does that takes the item. Items are written in order. */
  add(item: Item): Promise<Result> {
    if (!this.open || this.open.items.length === MOST_ITEMS) {
      const items: Item[] = [];
      const written = this.last.then(async () => {
        // SQLite answers without yielding, so a long run would otherwise keep requests out.
        await setImmediate();
        if (this.open?.items === items) this.open = undefined;
        return this.write(items);
      });
      this.open = { items, written };
      this.last = written.catch(() => {});
    }
    this.open.items.push(item);
    return this.open.written;
  }
}
