import type { InputNode, NodeOf } from '@mortise/agent/cards';

/** What a card's parts read and do. */
export interface CardControls {
  /** A button was refused, so problems show. */
  readonly attempted: boolean;
  /** What the reader chose that is no part of the card's data: a tab, a filter, an open modal, a loaded URL. */
  readonly choices: ReadonlyMap<string, string>;
  choose(key: string, choice: string): void;
  set(field: InputNode, value: InputNode['value']): void;
  press(button: NodeOf<'Button'>): void;
}
