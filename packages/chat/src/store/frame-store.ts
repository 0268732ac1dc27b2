/**
 * State for `useSyncExternalStore` that changes at once and is published once a frame.
 * A render for every delta of a fast stream would exceed React's limit on updates.
 */
export class FrameStore<State> {
  private latest: State;
  private published: State;
  private scheduled = false;
  private readonly listeners = new Set<() => void>();

  constructor(initial: State) {
    this.latest = initial;
    this.published = initial;
  }

  /** The state with every change so far, published or not. */
  get state(): State {
    return this.latest;
  }

  set(state: State): void {
    this.latest = state;
    if (this.scheduled) return;
    this.scheduled = true;
    requestAnimationFrame(() => {
      this.scheduled = false;
      this.published = this.latest;
      for (const listener of this.listeners) listener();
    });
  }

  readonly getSnapshot = (): State => this.published;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };
}
