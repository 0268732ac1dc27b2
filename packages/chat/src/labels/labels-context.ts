import { createContext, use } from 'react';
import { type ChatLabels, englishLabels } from './english.ts';

/** Every word that the chat shows of its own. English unless a provider says otherwise. */
export const ChatLabelsContext = createContext(englishLabels);

export function useLabels(): ChatLabels {
  return use(ChatLabelsContext);
}

/** A model chooses the name, so it may be `constructor`. */
export function toolLabel({ tools }: ChatLabels, name: string, title?: string): string {
  return (Object.hasOwn(tools, name) && tools[name]) || title || name;
}
