import { text } from 'node:stream/consumers';
import type { SecretOptions } from '../../cli/command-line.ts';
import { locateDataFolder } from '../../data-folder/data-folder.ts';
import { openSettings } from '../../data-folder/settings.ts';
import { SecretVault } from './vault.ts';

/**
 * Lists with no name, and removes with no hosts. A value comes on stdin, which keeps it out of the shell's history and
 * the list of processes.
 */
export async function secret({ data, name, hosts }: SecretOptions): Promise<number> {
  const vault = new SecretVault(
    await openSettings(locateDataFolder(data, process.env)),
    process.env.MORTISE_SECRETS_KEY,
  );
  if (name === undefined) {
    const secrets = await Promise.all((await vault.names()).map((known) => vault.reveal(known)));
    console.log(secrets.map((found) => `${found?.name}: ${found?.origins.join(', ')}`).join('\n') || 'No secrets.');
    return 0;
  }
  if (hosts.length === 0) {
    await vault.remove(name);
    console.log(`Removed ${name}.`);
    return 0;
  }
  if (process.stdin.isTTY) throw new Error(`Pipe the value in: mortise secret ${name} ${hosts.join(' ')} < token.txt`);
  const origins = await vault.store(name, (await text(process.stdin)).trim(), hosts);
  console.log(`Stored ${name}, for ${origins.join(', ')}.`);
  return 0;
}
