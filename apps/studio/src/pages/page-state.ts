import type { Connection, ServerConversation, UndoOutcome } from '@mortise/chat';
import { emptyPage, type Page } from '@mortise/pages';

export interface Preview {
  page: Page;
  draftIds: string[];
}

export interface PageState {
  connection: Connection;
  /** Why the connection `failed`. */
  failure?: string;
  /** As committed. */
  page: Page;
  /** The page with the nodes that are still streaming. It is a function so that it is built once a frame at most. */
  preview(): Preview;
  selection: string[];
  conversation: ServerConversation;
  /** The nodes of an agent's latest commit. */
  edited: string[];
  /** What an MCP client has done since the person last looked. */
  visit?: { client: string; changes: number };
  undone: Record<string, UndoOutcome>;
}

export function blankPageState(conversation: ServerConversation, connection: Connection): PageState {
  const page = emptyPage();
  const preview = (): Preview => ({ page, draftIds: [] });
  return { connection, page, preview, selection: [], conversation, edited: [], undone: {} };
}

/** Marks turns as undone, and keeps what is already known of them. */
export function withUndone(undone: PageState['undone'], runIds: string[]): PageState['undone'] {
  return { ...Object.fromEntries(runIds.map((id) => [id, { kept: [] }])), ...undone };
}

export function isBlank({ children }: Page): boolean {
  return Array.isArray(children) ? children.length === 0 : !children;
}
