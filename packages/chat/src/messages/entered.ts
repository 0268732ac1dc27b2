import type { CardEvent } from '@mortise/agent/cards';

/** What was filled in on a card, a field to a line. */
export function enteredIn({ input }: CardEvent): string {
  return Object.entries(input ?? {})
    .filter(([, value]) => String(value ?? '') !== '')
    .map(([name, value]) => `${name.replace(/^\//, '')}: ${value}`)
    .join('\n');
}
