import type { Change } from '@mortise/agent';
import type { Connection, ServerConversation } from '@mortise/chat';
import { emptyPage, type Page, type Version } from '@mortise/pages';
import type { SubjectState } from '../chat/subject.ts';

export interface Preview {
  page: Page;
  draftIds: string[];
}

export interface PageState extends SubjectState {
  /** As committed, with the person's edits that are on their way. */
  page: Page;
  /** The page with the nodes that are still streaming. It is a function so that it is built once a frame at most. */
  preview(): Preview;
  selection: string[];
  /** The nodes of an agent's latest commit. */
  edited: string[];
  /** The nodes that the last turn added, changed or moved. */
  changed: string[];
  /** An earlier version, while it is on show in place of the page. */
  viewing?: { version: Version; preview: Preview; changed: string[] };
  /** What an MCP client has done since the person last looked. */
  visit?: { client: string; changes: number };
}

export function blankPageState(conversation: ServerConversation, connection: Connection): PageState {
  const page = emptyPage();
  const preview = (): Preview => ({ page, draftIds: [] });
  return { connection, page, preview, selection: [], conversation, edited: [], changed: [], undone: {} };
}

/** Marks turns as undone, and keeps what is already known of them. */
export function withUndone(undone: PageState['undone'], runIds: string[]): PageState['undone'] {
  return { ...Object.fromEntries(runIds.map((id) => [id, { kept: [] }])), ...undone };
}

export function isBlank({ children }: Page): boolean {
  return Array.isArray(children) ? children.length === 0 : !children;
}

/** The nodes to highlight for some changes. */
export function changedIds(changes: readonly Change[], page: Page): string[] {
  return changes.flatMap(({ action, id }) => (action !== 'removed' && id !== page.id && id) || []);
}
