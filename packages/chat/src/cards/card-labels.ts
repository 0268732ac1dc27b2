import { createContext, use } from 'react';
import { type CardLabels, labelsFor } from '../labels/cards.ts';

export const CardLabelsContext = createContext(labelsFor('en'));

export function useCardLabels(): CardLabels {
  return use(CardLabelsContext);
}
