import { AgentPhase, type Turn, type TurnPart } from '@mortise/agent';

interface TurnProgress {
  /** The turn runs, and nothing else on screen says so. */
  working: boolean;
  /** The index of the part whose end has not been written. */
  openPart?: number;
}

export function progressOf(turn: Turn): TurnProgress {
  const { end } = turn;
  const lastIndex = turn.parts.length - 1;
  const writing = !end && turn.phase === AgentPhase.THINKING && lastIndex >= turn.replyStart;
  // A call that is being written has a spinner of its own, but a plan's tasks are all pending until it is whole.
  const calling = turn.phase === AgentPhase.TOOL_CALLING && turn.tasks.at(-1)?.status !== 'pending';
  // Stop, or the output limit, may have come between a mark and its partner.
  const cutOff = end !== undefined && (end.status !== 'completed' || end.truncated === true);
  return {
    working: !end && !writing && !turn.waitingFor && !calling,
    openPart: writing || cutOff ? lastIndex : undefined,
  };
}

/** For a call of `submit_plan`. Stop answers an unfinished call with an error, which is no fault of the plan's. */
export function isRefusedPlan(turn: Turn, part: Extract<TurnPart, { type: 'tool' }>): boolean {
  const stopped = turn.end?.status === 'cancelled' && part === turn.parts.at(-1);
  return part.activity.result?.isError === true && !stopped;
}
