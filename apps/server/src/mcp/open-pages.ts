/** The pages that someone is watching, which is how the server knows what is on the canvas. */
export class OpenPages {
  private readonly watchers = new Set<{ pageId: string }>();

  /** Counts the page as open until `signal` aborts. */
  watch(pageId: string, signal: AbortSignal): void {
    const watcher = { pageId };
    this.watchers.add(watcher);
    signal.addEventListener('abort', () => this.watchers.delete(watcher));
  }

  /** Of several, the one that was opened last. */
  readonly current = (): string | undefined => [...this.watchers].at(-1)?.pageId;
}
