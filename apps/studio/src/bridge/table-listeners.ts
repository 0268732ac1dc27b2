/** Those who want to hear that a table has changed. */
export class TableListeners {
  #listeners = new Set<(table: string) => void>();

  subscribe = (listener: (table: string) => void): (() => void) => {
    this.#listeners.add(listener);
    return (): void => void this.#listeners.delete(listener);
  };

  announce(table: string): void {
    for (const listener of this.#listeners) listener(table);
  }
}
