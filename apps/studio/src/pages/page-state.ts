import { type ChatState, emptyChat } from '@mortise/agent';
import type { UndoOutcome } from '@mortise/chat';
import { emptyPage, type Page } from '@mortise/pages';

export interface Preview {
  page: Page;
  draftIds: string[];
}

export interface PageState {
  connection: 'loading' | 'live' | 'reconnecting' | 'failed';
  /** Why the connection `failed`. */
  failure?: string;
  /** As committed. */
  page: Page;
  /** The page with the nodes that are still streaming. It is a function so that it is built once a frame at most. */
  preview(): Preview;
  selection: string[];
  chat: ChatState;
  /** A message whose run has not started yet. */
  pending?: string;
  undone: Record<string, UndoOutcome>;
}

export function blankPageState(): PageState {
  const page = emptyPage();
  const preview = (): Preview => ({ page, draftIds: [] });
  return { connection: 'live', page, preview, selection: [], chat: emptyChat, undone: {} };
}

/** Marks turns as undone, and keeps what is already known of them. */
export function withUndone(undone: PageState['undone'], runIds: string[]): PageState['undone'] {
  return { ...Object.fromEntries(runIds.map((id) => [id, { kept: [] }])), ...undone };
}

export function isBlank({ children }: Page): boolean {
  return Array.isArray(children) ? children.length === 0 : !children;
}
