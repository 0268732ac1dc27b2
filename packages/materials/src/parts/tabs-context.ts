import { createContext } from 'react';

/** What a Tab knows of the Tabs around it. */
export interface TabsState {
  /** The id of the Tab that shows. */
  shown: string | undefined;
  /** Call when a Tab comes, goes or is renamed. */
  changed(): void;
}

export const TabsContext = createContext<TabsState | undefined>(undefined);
