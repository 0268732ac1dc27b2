import { readFile, stat } from 'node:fs/promises';
import { limits } from '@mortise/pages';
import { failedWith, unlessAbsent } from '../files/system-error.ts';

/** A byte order mark stays in the text, so that writing it back keeps the mark. */
const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** The text of a page file, or nothing if it is absent. */
export async function readText(file: string): Promise<string | undefined> {
  const stats = await unlessAbsent(stat(file));
  if (!stats) return undefined;
  if (!stats.isFile())
    throw new Error(`It is ${stats.isDirectory() ? 'a folder' : 'not a regular file'}. Name a JSON file.`);
  if (stats.size > limits.fileLength) throw new Error(`It is over ${limits.fileLength / 1e6} MB. Split the page.`);
  try {
    return utf8.decode(await readFile(file));
  } catch (error) {
    throw failedWith(error, 'ERR_ENCODING_INVALID_ENCODED_DATA')
      ? new Error('It is not UTF-8. Save it as UTF-8.')
      : error;
  }
}
