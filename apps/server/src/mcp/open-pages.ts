/** The pages that someone is watching, which is how the server knows what is on the canvas. */
export class OpenPages {
  private readonly watchers = new Set<{ workspaceId: string; pageId: string }>();

  /** Counts the page as open until `signal` aborts. */
  watch(workspaceId: string, pageId: string, signal: AbortSignal): void {
    const watcher = { workspaceId, pageId };
    this.watchers.add(watcher);
    signal.addEventListener('abort', () => this.watchers.delete(watcher));
  }

  /** Of several, the one that was opened last. */
  current(workspaceId: string): string | undefined {
    return [...this.watchers].findLast((watcher) => watcher.workspaceId === workspaceId)?.pageId;
  }
}
