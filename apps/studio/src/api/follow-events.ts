import type { StreamEvent } from '@mortise/server/api';
import { EventSourceParserStream } from 'eventsource-parser/stream';
import type { Api, Position } from './api.ts';
import { Refused } from './request.ts';

const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 4000;

interface Follower {
  conversationId: string;
  revision: number;
  signal: AbortSignal;
  onEvent(event: StreamEvent): void;
  /** The connection broke. The next `synced` event says that it is back. */
  onBreak(): void;
}

/**
 * Delivers each of a conversation's events once, reconnecting from the last one until `signal` aborts.
 * Rejects when trying again cannot help: the page is gone, or an event could not be applied.
 */
export async function followEvents(api: Api, follower: Follower): Promise<void> {
  const { signal } = follower;
  const position: Position = { after: 0, revision: follower.revision };
  let delay = FIRST_DELAY_MS;
  while (!signal.aborted) {
    for await (const event of readUntilBroken(api, follower, position)) {
      if (signal.aborted) return;
      if (event.event === 'agent') position.after = event.id;
      if (event.event === 'commit') position.revision = event.data.revision;
      if (event.event === 'synced') delay = FIRST_DELAY_MS;
      follower.onEvent(event);
    }
    if (signal.aborted) return;
    follower.onBreak();
    await new Promise((resolve) => setTimeout(resolve, delay));
    delay = Math.min(delay * 2, LONGEST_DELAY_MS);
  }
}

async function* readUntilBroken(api: Api, follower: Follower, position: Position): AsyncGenerator<StreamEvent> {
  try {
    const { body } = await api.openEvents(follower.conversationId, position, follower.signal);
    const reader = body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();
    for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
      const { event, id, data } = next.value;
      yield { event, id: Number(id), data: JSON.parse(data) } as StreamEvent;
    }
  } catch (error) {
    if (error instanceof Refused && error.status < 500) throw error;
  }
}
