import { messageOf } from '@mortise/agent';
import type { ConversationStorage, SavedTurn } from '@mortise/chat/conversation';
import { host } from './host.ts';

/** Keeps a conversation as a folder with a file for each turn. A file that cannot be read costs only its turn. */
export function turnFiles(name: string, onProblem: (problem: string) => void): ConversationStorage {
  const folder = `chat-${encodeURIComponent(name)}`;
  const fileOf = (turnId: string): string => `${encodeURIComponent(turnId)}.json`;

  async function read(file: string): Promise<SavedTurn[]> {
    try {
      const saved: SavedTurn = JSON.parse(await host.saved.read(folder, file));
      if (!Array.isArray(saved.turn.parts)) throw new Error('it holds no turn');
      return [saved];
    } catch (error) {
      onProblem(`A saved turn could not be read, and is left out (${file}: ${messageOf(error)}).`);
      return [];
    }
  }

  return {
    async load() {
      const names = (await host.saved.list(folder)).filter((file) => file.endsWith('.json'));
      return (await Promise.all(names.map(read))).flat();
    },
    save: (saved) => host.saved.write(folder, fileOf(saved.turn.id), JSON.stringify(saved)),
    async remove(turnIds) {
      for (const id of turnIds) await host.saved.remove(folder, fileOf(id));
    },
  };
}
