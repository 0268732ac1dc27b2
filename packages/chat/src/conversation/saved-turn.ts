import { type AgentMessage, type RunState, reduceChat, type Turn } from '@mortise/agent';

/** A turn with all that it takes to go on from it, as plain JSON. */
export interface SavedTurn {
  turn: Turn;
  /** What the turn added to the model's history. */
  messages: AgentMessage[];
  /** Present while the turn waits for an answer. */
  paused?: RunState;
  /** Orders the turns, also those that two tabs saved. */
  position: number;
}

/** Keeps a conversation turn by turn, so that saving costs the same however long it is. */
export interface ConversationStorage {
  /** Every turn, in any order. */
  load(): Promise<SavedTurn[]>;
  /** Adds a turn, or replaces the one with the same `turn.id`. */
  save(turn: SavedTurn): Promise<void>;
  remove(turnIds: string[]): Promise<void>;
}

/** Ends a turn whose run will not go on. */
export function abandon(saved: SavedTurn, status: 'cancelled' | 'interrupted'): SavedTurn {
  const { turn, position } = saved;
  const activities = [
    ...turn.parts.flatMap((part) => (part.type === 'tool' ? part.activity : [])),
    ...turn.tasks.flatMap((task) => task.rounds.map((round) => round.action)),
  ];
  const totals = turn.end ?? {
    changes: activities.flatMap((activity) => activity.result?.changes ?? []),
    usage: { inputTokens: 0, outputTokens: 0, cachedTokens: 0 },
    modelCalls: 0,
  };
  const [ended = turn] = reduceChat({ turns: [turn] }, { ...totals, type: 'run_end', status }).turns;
  // The runtime drops a paused turn from history when a resumed one follows it, taking the two for the same.
  const messages = saved.messages.map((message) => ('paused' in message ? { ...message, paused: undefined } : message));
  return { turn: ended, messages, position };
}

/** A stored turn as it stands after a reload, which no run survives. */
export function restore(saved: SavedTurn): SavedTurn {
  const { end } = saved.turn;
  return end && (end.status !== 'waiting' || saved.paused) ? saved : abandon(saved, 'interrupted');
}
