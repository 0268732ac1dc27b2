// A delta takes one number for each of its characters, any other event takes one, and an event's `seq` is
// the last number that it took. So merging deltas renumbers nothing, and a reader that stopped inside what
// is now one event gets exactly the rest of it.
import type { AgentEvent } from '@mortise/agent';

export interface NumberedEvent {
  seq: number;
  event: AgentEvent;
}

export const DELTA_TYPES = ['text', 'reasoning', 'tool_call_delta'] as const;
type Delta = Extract<AgentEvent, { type: (typeof DELTA_TYPES)[number] }>;

export function isDelta(event: AgentEvent): event is Delta {
  return (DELTA_TYPES as readonly string[]).includes(event.type);
}

/** How many numbers an event takes. */
export function spanOf(event: AgentEvent): number {
  return isDelta(event) ? textOf(event).length : 1;
}

/** Adds an event to a list, as part of the last one if it continues it. */
export function pushMerged(events: NumberedEvent[], next: NumberedEvent): void {
  const last = events.at(-1);
  const adjacent = last?.seq === next.seq - spanOf(next.event);
  if (adjacent && isDelta(last.event) && isDelta(next.event) && sameStream(last.event, next.event)) {
    events[events.length - 1] = { seq: next.seq, event: withText(last.event, textOf(last.event) + textOf(next.event)) };
  } else {
    events.push(next);
  }
}

/** What a reader who has everything up to `after` still lacks. */
export function remainderAfter(after: number, events: readonly NumberedEvent[]): NumberedEvent[] {
  return events
    .filter(({ seq }) => seq > after)
    .map(({ seq, event }) => {
      const partlySeen = isDelta(event) && seq - spanOf(event) < after;
      return { seq, event: partlySeen ? withText(event, textOf(event).slice(after - seq)) : event };
    });
}

function sameStream(one: Delta, other: Delta): boolean {
  if (one.type === 'tool_call_delta' && other.type === 'tool_call_delta') return one.callId === other.callId;
  return one.type === other.type;
}

function textOf(delta: Delta): string {
  return delta.type === 'tool_call_delta' ? delta.fragment : delta.text;
}

function withText(delta: Delta, text: string): Delta {
  return delta.type === 'tool_call_delta' ? { ...delta, fragment: text } : { ...delta, text };
}
