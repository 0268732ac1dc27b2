import '@mortise/chat/element';
import type { MortiseChatElement } from '@mortise/chat/element';
import { textFor } from './text.ts';

/** The chat, fit to live in a designer's panel. It has its own React, and its styles stay in its shadow root. */
export function chatPanel(locale: string): MortiseChatElement {
  const chat = Object.assign(document.createElement('mortise-chat'), { lang: locale });
  chat.style.cssText = 'position: absolute; inset: 0; user-select: text';
  // From outside a shadow root the message box does not look like a text field,
  // so the designer would take Backspace there as the order to delete the selected node.
  for (const type of ['keydown', 'keypress', 'keyup']) chat.addEventListener(type, (event) => event.stopPropagation());

  const { greeting, hint } = textFor(locale);
  const empty = block('margin: auto; padding: 24px; text-align: center', [
    block('font-size: 16px; font-weight: 500; margin-bottom: 8px', [greeting]),
    block('color: var(--mortise-text-muted)', [hint]),
  ]);
  chat.append(Object.assign(empty, { slot: 'empty' }));
  return chat;
}

function block(style: string, children: (Node | string)[]): HTMLElement {
  const element = document.createElement('div');
  element.style.cssText = style;
  element.append(...children);
  return element;
}
