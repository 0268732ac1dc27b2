import { useSyncExternalStore } from 'react';
import type { OpenPage } from './open-page.ts';
import type { PageState } from './page-state.ts';

export function usePageState({ store }: OpenPage): PageState {
  return useSyncExternalStore(store.subscribe, store.getSnapshot);
}
