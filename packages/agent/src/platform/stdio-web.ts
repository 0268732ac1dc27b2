import type { OpenProcess } from './stdio.ts';

export const openProcess: OpenProcess = () => {
  throw new Error('a "command" can be started only in Node. Run the server elsewhere, and give its "url"');
};
