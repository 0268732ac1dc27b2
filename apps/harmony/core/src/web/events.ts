/** What the old SSE transport's `EventSource` dispatches. */
export class MessageEvent extends Event {
  readonly data: unknown;

  constructor(type: string, { data }: { data: unknown }) {
    super(type);
    this.data = data;
  }
}
