import type { Files } from './files.ts';

async function unavailable(): Promise<never> {
  throw new Error('Files can be read only in Node. Here, pass their content as `mcpServers` or `skills`.');
}

export const files: Files = {
  readText: unavailable,
  list: unavailable,
  isFolder: unavailable,
  locate: unavailable,
  resolve: (...parts) => parts.join('/'),
  variables: () => ({}),
};
