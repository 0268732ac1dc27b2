import { EventSourceParserStream } from 'eventsource-parser/stream';
import { conversationPath, type MortiseServer, ServerRefusal } from './mortise-server.ts';
import type { ServerEvent } from './protocol.ts';

const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 4000;

interface Follower {
  id: string;
  /** The revision of the conversation's page that the follower has. */
  revision: number;
  signal: AbortSignal;
  onEvent(event: ServerEvent): void;
  /** The connection broke. The next `synced` event says that it is back. */
  onBreak(cause: unknown): void;
}

/**
 * Delivers each of a conversation's events once, reconnecting from the last one until `signal` aborts.
 * Rejects when trying again cannot help: the conversation is gone, or an event could not be applied.
 */
export async function followEvents(server: MortiseServer, follower: Follower): Promise<void> {
  const { id, signal } = follower;
  let { revision } = follower;
  let after = 0;
  let delay = FIRST_DELAY_MS;
  while (!signal.aborted) {
    const path = `${conversationPath(id)}/events?after=${after}&revision=${revision}`;
    const events = readUntilBroken(server.request('GET', path, undefined, signal));
    let next = await events.next();
    for (; !next.done && !signal.aborted; next = await events.next()) {
      const event = next.value;
      if (event.event === 'agent') after = event.id;
      if (event.event === 'commit') revision = event.data.revision;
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
async function* readUntilBroken(opening: Promise<Response>): AsyncGenerator<ServerEvent, unknown> {
  let opened = false;
  try {
    const { body } = await opening;
    opened = true;
    const reader = body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();
    for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
      const { event, id, data } = next.value;
      yield { event, id: Number(id), data: JSON.parse(data) } as ServerEvent;
    }
  } catch (error) {
    if (error instanceof ServerRefusal && error.status < 500) throw error;
    if (!opened) return error;
  }
  return undefined;
}
