import type { JSONRPCMessage, WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/server';
import { randomId } from '../random-id.ts';
import type { StoredRecords } from './stored-records.ts';

const CANCELLED = 'notifications/cancelled';

/**
 * A client's answer to a form, or its cancellation, may reach another process than the call that it concerns. So these
 * go to every process that serves the session. Answers the function that stops listening.
 */
export function shareSession(
  id: string,
  transport: WebStandardStreamableHTTPServerTransport,
  records: StoredRecords,
): () => void {
  const [deliver, send] = [transport.onmessage, transport.send.bind(transport)];
  // Every process numbers its requests from 0, and one's approval must not count for another's.
  const tag = `${randomId()}:`;
  const tagged = (message: JSONRPCMessage): JSONRPCMessage => {
    if (!('method' in message)) return message;
    if ('id' in message) return { ...message, id: tag + message.id };
    if (message.method !== CANCELLED) return message;
    return { ...message, params: { ...message.params, requestId: tag + message.params?.requestId } };
  };
  transport.send = (message, options) => send(tagged(message), options);
  transport.onmessage = (message, extra) =>
    'method' in message && message.method !== CANCELLED ? deliver?.(message, extra) : records.pass(id, message);

  return records.subscribe(id, (message) => {
    if (!message) void transport.close();
    else if ('method' in message) deliver?.(message);
    else if (String(message.id).startsWith(tag)) {
      deliver?.({ ...message, id: Number(String(message.id).slice(tag.length)) });
    }
  });
}
