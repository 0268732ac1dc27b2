// The few kinds of part that ArkUI draws. Every A2UI component is put together from these.
import type { ButtonPart, CardPart, StackPart, TextPart } from '../api.js';

export function part(kind: CardPart['kind'], key: string, label = ''): CardPart {
  return { kind, key: `${key} ${kind}`, weight: 0, label };
}

export function stack(key: string, children: (CardPart | false)[], layout: Partial<StackPart> = {}): StackPart {
  const shown = children.filter((child) => child !== false);
  const defaults = { flow: 'down', justify: 'start', align: 'stretch', boxed: false } as const;
  return { ...part('stack', key), ...defaults, ...layout, children: shown };
}

export function text(key: string, words: string, style: Partial<TextPart> = {}): TextPart {
  return { ...part('text', key), text: words, markdown: false, size: 15, tone: 'plain', ...style };
}

export function button(key: string, face: CardPart, press: () => void, style: Partial<ButtonPart> = {}): ButtonPart {
  return { ...part('button', key), children: [face], look: 'default', sends: false, enabled: true, press, ...style };
}

/** A button that is one of several to choose from. */
export function chip(key: string, words: string, chosen: boolean, press: () => void): ButtonPart {
  return button(key, text(key, chosen ? `✓ ${words}` : words), press, { look: chosen ? 'primary' : 'default' });
}

export function warning(key: string, words: string): TextPart {
  return text(`${key} problem`, words, { size: 13, tone: 'danger' });
}
