import { appendFile, chmod, mkdir, readdir, readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { messageOf } from '@mortise/agent';
import { replaceFile } from '../files/replace-file.ts';
import { unlessAbsent } from '../files/system-error.ts';

const OWNER_ONLY = 0o600;

/** Where everything is kept. Naming it creates nothing. */
export function locateDataFolder(option: string | undefined, environment: NodeJS.ProcessEnv): string {
  return path.resolve(option || environment.MORTISE_DATA || path.join(homedir(), '.mortise'));
}

export async function createDataFolder(folder: string): Promise<void> {
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    // A folder with other things in it may be shared on purpose. There, only our own files are private.
    if ((await readdir(folder)).length === 0) await chmod(folder, 0o700);
  } catch (cause) {
    throw new Error(`${folder} cannot be the data folder: ${messageOf(cause)}. Name another with --data.`, { cause });
  }
}

export function readSecret(file: string): Promise<string | undefined> {
  return unlessAbsent(readFile(file, 'utf8'));
}

export async function writeSecret(file: string, text: string): Promise<void> {
  await replaceFile(file, text, { mode: OWNER_ONLY });
}

/** For a file that a library would create readable by all. An existing file is left as it is. */
export async function createPrivateFile(file: string): Promise<void> {
  await appendFile(file, '', { mode: OWNER_ONLY });
}
