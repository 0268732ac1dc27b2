import type { Peers } from '../cluster/peers.ts';

interface Watcher {
  workspaceId: string;
  pageId: string;
  since: number;
}

/** The pages that someone is watching, which is how the server knows what is on the canvas. */
export class OpenPages {
  private readonly watchers = new Set<Watcher>();
  private readonly elsewhere: () => Watcher[][];

  /** What is open through another process is known a heartbeat or two later. */
  constructor(peers?: Peers) {
    const lastOfEach = (): Watcher[] => [...new Map([...this.watchers].map((one) => [one.workspaceId, one])).values()];
    this.elsewhere = peers?.share('openPages', lastOfEach) ?? (() => []);
  }

  /** Counts the page as open until `signal` aborts. */
  watch(workspaceId: string, pageId: string, signal: AbortSignal): void {
    const watcher = { workspaceId, pageId, since: Date.now() };
    this.watchers.add(watcher);
    signal.addEventListener('abort', () => this.watchers.delete(watcher));
  }

  /** Of several, the one that was opened last. */
  current(workspaceId: string): string | undefined {
    const all = [...this.elsewhere().flat(), ...this.watchers].filter((one) => one.workspaceId === workspaceId);
    return all.sort((one, other) => one.since - other.since).at(-1)?.pageId;
  }
}
