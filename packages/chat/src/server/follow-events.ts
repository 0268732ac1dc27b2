import { EventSourceParserStream } from 'eventsource-parser/stream';
import { type MortiseServer, ServerRefusal } from './mortise-server.ts';

const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 4000;

interface Follower<Event> {
  /** Where the events that the follower lacks are. It is asked again for each connection. */
  path(): string;
  signal: AbortSignal;
  onEvent(event: Event): void;
  /** The connection broke. The next `synced` event says that it is back. */
  onBreak(cause: unknown): void;
}

/**
 * Delivers one of a server's streams of events, reconnecting until `signal` aborts.
 * Rejects when trying again cannot help: what it follows is gone, or an event could not be applied.
 */
export async function followEvents<Event extends { event: string }>(
  server: MortiseServer,
  follower: Follower<Event>,
): Promise<void> {
  const { signal } = follower;
  let delay = FIRST_DELAY_MS;
  while (!signal.aborted) {
    const events = readUntilBroken<Event>(server.request('GET', follower.path(), undefined, signal));
    let next = await events.next();
    for (; !next.done && !signal.aborted; next = await events.next()) {
      const event = next.value;
      if (event.event === 'synced') delay = FIRST_DELAY_MS;
      follower.onEvent(event);
    }
    if (signal.aborted) return;
    follower.onBreak(next.value);
    await new Promise((resolve) => setTimeout(resolve, delay));
    delay = Math.min(delay * 2, LONGEST_DELAY_MS);
  }
}

/** Ends with the reason why the stream did not open, if it did not. */
async function* readUntilBroken<Event>(opening: Promise<Response>): AsyncGenerator<Event, unknown> {
  let opened = false;
  try {
    const { body } = await opening;
    opened = true;
    const reader = body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();
    for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
      const { event, id, data } = next.value;
      yield { event, id: Number(id), data: JSON.parse(data) } as Event;
    }
  } catch (error) {
    if (error instanceof ServerRefusal && error.status < 500) throw error;
    if (!opened) return error;
  }
  return undefined;
}
