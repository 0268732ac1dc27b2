import type { CardNode, InputNode, NodeOf } from '@mortise/agent/cards';
import { type ComponentType, createContext, use } from 'react';

export interface CardControls {
  locale: string;
  disabled: boolean;
  /** A button was refused, so every field shows its problem, touched or not. */
  attempted: boolean;
  /** The button that Enter in a field presses. */
  submitKey?: string;
  set(field: InputNode, value: InputNode['value']): void;
  press(button: NodeOf<'Button'>): void;
  /** Draws a child. It comes through here so that the views do not import the switch that imports them. */
  Node: ComponentType<{ node: CardNode }>;
}

export const CardContext = createContext<CardControls | undefined>(undefined);

/** True inside a button, where nothing else may be pressed. */
export const InButtonContext = createContext(false);

export function useCard(): CardControls {
  return use(CardContext) as CardControls;
}
