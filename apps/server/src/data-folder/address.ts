import { rm } from 'node:fs/promises';
import path from 'node:path';
import { readSecret, writeSecret } from './data-folder.ts';

/** Where the server that owns a data folder listens, and its sign-in code. Trust it only while the folder is locked. */
export interface Address {
  origin: string;
  code: string;
}

const fileIn = (folder: string): string => path.join(folder, 'address.json');

export function writeAddress(folder: string, address: Address): Promise<void> {
  return writeSecret(fileIn(folder), `${JSON.stringify(address)}\n`);
}

export async function readAddress(folder: string): Promise<Address | undefined> {
  const text = await readSecret(fileIn(folder));
  return text === undefined ? undefined : JSON.parse(text);
}

export function forgetAddress(folder: string): Promise<void> {
  return rm(fileIn(folder), { force: true });
}
