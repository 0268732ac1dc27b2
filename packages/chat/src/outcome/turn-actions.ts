import type { Change, Turn } from '@mortise/agent';

/** What the host can do about a finished turn. A button is shown only for an action that is given. */
export interface TurnActions {
  /** Sends the turn's request again. */
  retry?(turn: Turn): Promise<void>;
  undo?(turn: Turn): Promise<void>;
  /** Shows the item that a change touched. */
  reveal?(change: Change): void;
  openModelSettings?(): void;
}

export interface UndoOutcome {
  /** The changes that the undo left, because later work depends on them. */
  kept: Change[];
}
