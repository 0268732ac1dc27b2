import type { Answer, Change, Turn } from '@mortise/agent';
import type { ChatRequest } from '../conversation/conversation.ts';

/** What the host can do about a turn. A button is shown only for an action that is given. */
export interface TurnActions {
  /** Sends a failed turn's request again. */
  retry?(turn: Turn): Promise<void>;
  /** Finishes an interrupted turn. `message` is the button's label. */
  continue?(turnId: string, message: string): Promise<void>;
  /** Replaces a turn and those after it: with an edited request, or with the same for another answer. */
  resend?(turn: Turn, request: ChatRequest): Promise<void>;
  /** Answers the approval or the question that a call waits on. */
  answer?(callId: string, answer: Answer): Promise<void>;
  /** Takes a click or a submitted form, as the text for `handleCardEvent`. */
  sendCardEvent?(event: string): Promise<void>;
  undo?(turn: Turn): Promise<void>;
  /** Shows the item that a change touched. */
  reveal?(change: Change): void;
  openModelSettings?(): void;
}

export interface UndoOutcome {
  /** The changes that the undo left, because later work depends on them. */
  kept: Change[];
}
