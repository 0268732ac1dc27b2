import { createStore, delMany, set, values } from 'idb-keyval';
import type { ConversationStorage, SavedTurn } from './saved-turn.ts';

/** Keeps the conversation called `name` in this browser. It uses IndexedDB, because one photo fills `localStorage`. */
export function browserStorage(name: string): ConversationStorage {
  const store = createStore(`mortise-chat:${name}`, 'turns');
  return {
    // As JSON, because a tool's result may hold a framework's proxy, which cannot be cloned.
    load: async () => (await values<string>(store)).map((json): SavedTurn => JSON.parse(json)),
    save: (saved) => set(saved.turn.id, JSON.stringify(saved), store),
    remove: (turnIds) => delMany(turnIds, store),
  };
}
