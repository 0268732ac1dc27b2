import { EventEmitter } from 'node:events';
import type { Commit } from '@mortise/agent/documents';
import type { Inspection, PageOperation } from '@mortise/pages';
import type { WorkflowNews } from '../workflows/store/news.ts';
import type { NumberedEvent } from './numbering.ts';

/** Something that happened around one page, or in a conversation that has none. Events and commits are announced only once they are stored. */
export type Notice =
  | { type: 'events'; conversationId: string; events: NumberedEvent[] }
  | { type: 'table'; table: string }
  | { type: 'workflow'; news: WorkflowNews }
  | { type: 'commit'; commit: Commit<PageOperation> }
  | { type: 'inspection'; callId: string; inspection: Inspection }
  | { type: 'cancel'; runId: string }
  | { type: 'answer'; runId: string; callId: string; answer: string }
  | { type: 'mcp'; message: unknown }
  /** Notices may have been lost, so read the store again. */
  | { type: 'missed' }
  /** Someone's role, session or token has changed. */
  | { type: 'access' }
  | { type: 'deleted' }
  | { type: 'deleted'; conversationId: string };

export interface Topic {
  workspaceId: string;
  pageId: string | null;
  /** Stands in for the page if there is none. */
  conversationId?: string;
}

/** How everyone who shares a store hears of each other's work. */
export interface Notifier {
  publish(topic: Topic, notice: Notice): void;
  /** Answers the function that unsubscribes. */
  subscribe(topic: Topic, listener: (notice: Notice) => void): () => void;
  /** Sends `missed` to all of this process's subscribers. */
  recheck(): void;
}

/** For a store that one process owns. */
export function inProcessNotifier(): Notifier {
  const emitter = new EventEmitter().setMaxListeners(0);
  const nameOf = ({ workspaceId, pageId, conversationId }: Topic): string =>
    `${workspaceId}/${pageId ?? conversationId}`;
  return {
    publish: (topic, notice) => emitter.emit(nameOf(topic), notice),
    recheck(): void {
      for (const name of emitter.eventNames()) emitter.emit(name, { type: 'missed' } satisfies Notice);
    },
    subscribe(topic: Topic, listener: (notice: Notice) => void): () => void {
      emitter.on(nameOf(topic), listener);
      return () => emitter.off(nameOf(topic), listener);
    },
  };
}
