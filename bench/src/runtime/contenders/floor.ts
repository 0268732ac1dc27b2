import http from 'node:http';
import { finished } from 'node:stream/promises';
import type { Script } from '../endpoint.ts';
import type { Ask, Setup } from './contender.ts';

/** No contender: it makes a script's requests with `node:http` and throws the replies away unread. */
export default async function floor({ baseUrl }: Setup): Promise<Ask> {
  return async (request, onText) => {
    const { calls = 0 }: Script = JSON.parse(request);
    const messages = [{ role: 'user', content: request }];
    while (messages.length <= calls + 1) {
      const response = await new Promise<http.IncomingMessage>((resolve, reject) => {
        http.request(baseUrl, { method: 'POST' }, resolve).on('error', reject).end(JSON.stringify({ messages }));
      });
      onText('');
      await finished(response.resume());
      messages.push({ role: 'assistant', content: '' });
    }
  };
}
