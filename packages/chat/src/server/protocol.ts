import type { AgentEvent } from '@mortise/agent';
import type { Commit } from '@mortise/agent/documents';

/** A `run_start` that `replaces` a turn takes that turn and the later ones out of the chat. */
export type LoggedEvent = AgentEvent & { replaces?: string };

/** One server-sent event of a conversation. Only a conversation about a page has commits. */
export type ServerEvent<Operation = unknown> =
  | { event: 'agent'; id: number; data: LoggedEvent }
  | { event: 'commit'; data: Commit<Operation> }
  | { event: 'table'; data: { table: string } }
  | { event: 'synced'; data: { undone: string[] } };

export interface ConversationSummary {
  id: string;
  /** The start of the first message, until it is renamed. */
  title: string;
  pageId: string | null;
  /** When a message was last sent, in milliseconds since the epoch. */
  updatedAt: number;
  status: 'idle' | 'running' | 'waiting';
}
