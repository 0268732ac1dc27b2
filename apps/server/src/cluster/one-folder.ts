import { stat } from 'node:fs/promises';
import { folderSettings } from '../data-folder/settings.ts';
import { randomId } from '../random-id.ts';
import { Refusal } from '../refusal.ts';
import type { Peers } from './peers.ts';

const ID = 'folder-id';

/** Answers a check that refuses unless all servers have this very data folder. One with a copy would miss a change to it. */
export async function oneFolderCheck(folder: string, peers: Peers): Promise<() => void> {
  // A folder that cannot be written to is nobody else's.
  const own = await idOf(folder).catch(() => randomId());
  const others = peers.share('folder', () => own);
  return () => {
    if (others().every((id) => id === own)) return;
    throw new Refusal(
      'set_by_environment',
      'Each server has its own mcp.json and skills, so this would change only one. Edit the files on all of them, ' +
        'or give them one data folder.',
    );
  };
}

/** A copy has the same text, in another file. */
async function idOf(folder: string): Promise<string> {
  const files = folderSettings(folder);
  await files.create(ID, randomId());
  return `${await files.read(ID)} ${(await stat(files.placeOf(ID))).ino}`;
}
