import type { CardRegistryEntry } from './card.ts';

export class CardRegistry {
  private entries = new Map<string, CardRegistryEntry>();

  /** Replaces a card of the same name. */
  register(entry: CardRegistryEntry): void {
    this.entries.set(entry.name, entry);
  }

  unregister(name: string): void {
    this.entries.delete(name);
  }

  getAll(): CardRegistryEntry[] {
    return [...this.entries.values()];
  }
}
