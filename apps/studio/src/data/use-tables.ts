import { useEffect, useState, useSyncExternalStore } from 'react';
import type { OpenPage } from '../pages/open-page.ts';
import { Tables, type TablesState } from './tables.ts';

/** The tables, kept fresh by the open page's stream. A blank page has none, so a return to the window refreshes too. */
export function useTables(page: OpenPage): Tables {
  const [tables] = useState(() => new Tables(page.api));
  useEffect(() => {
    tables.refresh();
    addEventListener('focus', tables.refresh);
    const unsubscribe = page.live.subscribe(tables.refresh);
    return () => {
      removeEventListener('focus', tables.refresh);
      unsubscribe();
    };
  }, [tables, page]);
  return tables;
}

export function useTablesState({ store }: Tables): TablesState {
  return useSyncExternalStore(store.subscribe, store.getSnapshot);
}
