import type { Answer, ChatState, UserMessage } from '@mortise/agent';
import type { CardMcpAccess } from '../cards/card-props.ts';

/** What a person sends: text, images, or both. */
export type ChatRequest = Pick<UserMessage, 'content' | 'images'>;

export interface ConversationState {
  chat: ChatState;
  /** A message that was sent, and whose run has not started yet. */
  pending?: ChatRequest;
  /** True until the earlier turns have arrived. */
  loading?: boolean;
  /** A fault that belongs to no turn, such as a full disk or a lost connection. */
  problem?: string;
}

/**
 * All that a chat needs from the agent behind it, whether that runs in the page or on a server.
 * An action resolves once it is accepted and rejects if it is not. How the turn goes shows in the state.
 */
export interface Conversation {
  /** Replaced, never changed in place. A turn that did not change keeps its identity. */
  readonly state: ConversationState;
  /** How the cards that are MCP Apps reach their servers. */
  readonly mcp?: CardMcpAccess;
  /** `listener` may be called for every delta: the view draws once a frame. Answers how to unsubscribe. */
  subscribe(listener: () => void): () => void;
  /** Starts a turn. A turn that still waits for an answer ends without it. */
  send(request: ChatRequest): Promise<void>;
  /** Ends the turn that runs or waits. */
  stop(): Promise<void>;
  /** Answers the approval, with a boolean, or the question, with text, that the call `callId` waits on. */
  answer(callId: string, answer: Answer): Promise<void>;
  /**
   * Sends `request` in place of a turn: an edit, or without it a retry. That turn and the later ones
   * leave the chat and what the model sees. What their tools did stays done.
   */
  resend(turnId: string, request?: ChatRequest): Promise<void>;
  /** Starts a turn that finishes an interrupted one without repeating its writes. `message` is shown as its request. */
  continue?(turnId: string, message: string): Promise<void>;
  /** Starts a turn with the message that `handleCardEvent` makes of a click or a submitted form. */
  sendCardEvent(event: string): Promise<void>;
}
