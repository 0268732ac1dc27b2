import type { Settings } from '../data-folder/settings.ts';
import { TOKEN } from '../data-folder/token.ts';
import { SAVED_MODEL } from '../model/choice.ts';
import { SECRETS_KEY } from '../workflows/secrets/sealed-settings.ts';
import { SECRETS } from '../workflows/secrets/vault.ts';

const FILES = [TOKEN, SAVED_MODEL, SECRETS_KEY];
const FOLDERS = [SECRETS];

/** A name may become a path in the data folder, where a backup must not be able to put a tool or an mcp.json. */
export function isSettingName(name: string): boolean {
  const [, folder = ''] = /^(\w+)\/\w[\w.-]*$/.exec(name) ?? [];
  return FILES.includes(name) || FOLDERS.includes(folder);
}

export async function* allSettings(settings: Settings): AsyncGenerator<{ setting: string; text: string }> {
  const names = [...FILES];
  for (const folder of FOLDERS) names.push(...(await settings.namesIn(folder)).map((name) => `${folder}/${name}`));
  for (const setting of names.filter(isSettingName)) {
    const text = await settings.read(setting);
    if (text !== undefined) yield { setting, text };
  }
}
