import type { Files } from '../../../../../packages/agent/src/platform/files.ts';
import { host } from './host.ts';

const inRawfile = (path: string): string => path.slice(1);

async function readText(path: string, mostBytes: number): Promise<string> {
  const bytes = await host.bundled.read(inRawfile(path));
  if (bytes.length > mostBytes) throw new Error(`It is over the limit of ${mostBytes / 1000} kB.`);
  try {
    return host
      .newDecoder(true)(bytes, false)
      .replace(/^\uFEFF/, '');
  } catch {
    throw new Error('It is not UTF-8 text. If it is text, save it as UTF-8.');
  }
}

function resolve(...parts: string[]): string {
  const names: string[] = [];
  for (const name of parts.join('/').split(/[\\/]/)) {
    if (name === '..') names.pop();
    else if (name && name !== '.') names.push(name);
  }
  return `/${names.join('/')}`;
}

/** The app's rawfile folder, as the root of a file system with no links and no environment. */
export const files: Files = {
  readText,
  list: async (folder) => [...(await host.bundled.list(inRawfile(folder)))].sort(),
  isFolder: async (path) => host.bundled.isFolder(inRawfile(path)),
  locate: async (path) => path,
  resolve,
  variables: () => ({}),
};
