import { createContext, use } from 'react';
import { type ChatLabels, englishLabels } from './english.ts';

/** Every word that the chat shows of its own. English unless a provider says otherwise. */
export const ChatLabelsContext = createContext(englishLabels);

export function useLabels(): ChatLabels {
  return use(ChatLabelsContext);
}
