import type { Files } from './files.ts';

async function unavailable(): Promise<never> {
  throw new Error('Folders can be read only in Node. Here, pass their files as `skills`.');
}

/** Here a path is a URL. */
async function readText(url: string, mostBytes: number): Promise<string> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`It could not be fetched (HTTP ${response.status}).`);
  const text = await response.text();
  if (text.length > mostBytes) throw new Error(`It is over the limit of ${mostBytes / 1000} kB.`);
  return text;
}

export const files: Files = {
  readText,
  list: unavailable,
  isFolder: unavailable,
  locate: unavailable,
  resolve: (...parts) => parts.join('/'),
  variables: () => ({}),
};
