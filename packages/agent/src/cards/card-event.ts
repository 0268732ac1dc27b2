import { isRecord, tryParse } from '../json/values.ts';
import type { CardRenderData } from './card.ts';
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
  /** In a list, the item whose button was pressed. */
  item?: unknown;
  /** The value of every field but a password, by its path or else its label. */
  input?: Record<string, unknown>;
  /** The card's text and the tool's data, abridged, so that the next turn does not depend on stored results. */
  shown?: unknown;
  data?: unknown;
}

const MOST_CHARACTERS = 2000;

/** The text that a renderer hands to `onEvent`. */
export function describeEvent(card: CardRenderData, event: Omit<CardEvent, 'card' | 'tool' | 'data'>): string {
  // An A2UI card without a template has its own source as data, and `shown` says that in fewer words.
  const data = card.format === 'a2ui' && !card.template ? undefined : abridge(card.data);
  return JSON.stringify({ card: card.name, tool: card.tool, ...event, data } satisfies CardEvent);
}

/** Shortens long lists and strings until the whole fits, so that the shape and the short fields survive. */
export function abridge(value: unknown): unknown {
  let json = JSON.stringify(value) ?? '';
  if (json.length <= MOST_CHARACTERS) return value;
  if (typeof value === 'string') return `${value.slice(0, MOST_CHARACTERS)}…`;
  for (const most of [20, 8, 3, 1]) {
    json = JSON.stringify(value, (_, part) => {
      if (typeof part === 'string' && part.length > most * 40) return `${part.slice(0, most * 40)}…`;
      return Array.isArray(part) && part.length > most ? [...part.slice(0, most), `…${part.length - most} more`] : part;
    });
    if (json.length <= MOST_CHARACTERS) return JSON.parse(json);
  }
  return abridge(json);
}

/** The event in a message from `handleCardEvent`, so that a UI can show its `label` in place of the JSON. */
export function readCardEvent(message: string): CardEvent | undefined {
  const event = message.startsWith(EVENT_PREFIX) && tryParse(message.slice(EVENT_PREFIX.length));
  const isEvent = isRecord(event) && typeof event.action === 'string' && typeof (event.label ?? '') === 'string';
  return isEvent ? (event as unknown as CardEvent) : undefined;
}
