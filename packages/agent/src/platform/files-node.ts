import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { resolve, sep } from 'node:path';
import type { Files } from './files.ts';

const EXPLANATIONS: Record<string, string> = {
  ENOENT: 'It does not exist.',
  ENOTDIR: 'It does not exist.',
  EACCES: 'There is no permission to read it.',
  ELOOP: 'It is a link that leads back to itself.',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'It is not UTF-8 text. If it is text, save it as UTF-8.',
};

const utf8 = new TextDecoder('utf-8', { fatal: true });

function explain(error: NodeJS.ErrnoException): never {
  throw new Error(EXPLANATIONS[error.code ?? ''] ?? error.message, { cause: error });
}

async function readText(path: string, mostBytes: number): Promise<string> {
  const stats = await stat(path);
  if (!stats.isFile()) throw new Error(`It is ${stats.isDirectory() ? 'a folder, not a file' : 'not a regular file'}.`);
  if (stats.size > mostBytes) throw new Error(`It is over the limit of ${mostBytes / 1000} kB.`);
  return utf8.decode(await readFile(path));
}

export const files: Files = {
  readText: (path, mostBytes) => readText(path, mostBytes).catch(explain),
  list: (folder) => readdir(folder).then((names) => names.sort(), explain),
  isFolder: (path) => stat(path).then((stats) => stats.isDirectory(), explain),
  locate: (path) => realpath(path).catch(explain),
  resolve: (...parts) => resolve(...parts.map((part) => part.replace(/^~(?=$|[\\/])/, homedir))),
  variables: () => ({ ...process.env, userHome: homedir(), pathSeparator: sep, '/': sep }),
};
