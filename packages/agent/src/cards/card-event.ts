import { isRecord, tryParse } from '../json/values.ts';
import { EVENT_PREFIX } from './event-message.ts';

/** What a person did on a card. As JSON text, it is the argument of `handleCardEvent`. */
export interface CardEvent {
  card: string;
  tool: string;
  action: string;
  /** The words on the control that was used. */
  label?: string;
  /** What the card's author chose to send with the action. */
  context?: unknown;
  /** The card's data with the person's input, so that the next turn does not depend on stored tool results. */
  data?: unknown;
}

/** The event in a message from `handleCardEvent`, so that a UI can show its `label` in place of the JSON. */
export function readCardEvent(message: string): CardEvent | undefined {
  const event = message.startsWith(EVENT_PREFIX) && tryParse(message.slice(EVENT_PREFIX.length));
  const isEvent = isRecord(event) && typeof event.action === 'string' && typeof (event.label ?? '') === 'string';
  return isEvent ? (event as unknown as CardEvent) : undefined;
}
