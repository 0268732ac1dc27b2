import type { Connection, ServerConversation, UndoOutcome } from '@mortise/chat';
import { useSyncExternalStore } from 'react';
import type { Api } from '../api/api.ts';

export interface SubjectState {
  connection: Connection;
  /** Why the connection `failed`. */
  failure?: string;
  conversation: ServerConversation;
  undone: Record<string, UndoOutcome>;
}

/** What a chat is about: an open page or workflow. */
export interface ChatSubject {
  readonly api: Api;
  /** Picks out its conversations. Absent until it is stored. */
  readonly about: { pageId: string } | { workflowId: string } | undefined;
  readonly store: { subscribe(listener: () => void): () => void; getSnapshot(): SubjectState };
  /** Without an id, the one that it was last worked on in. */
  openConversation(id?: string): void;
  undo(turn: string): Promise<void>;
}

export function useSubjectState({ store }: ChatSubject): SubjectState {
  return useSyncExternalStore(store.subscribe, store.getSnapshot);
}
