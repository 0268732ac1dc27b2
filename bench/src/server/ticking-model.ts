import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';

export const TOKENS_PER_SECOND = 30;
/** Every token is as long as this one, so a reader can tell which it has by counting characters. */
export const TOKEN_TEXT = 'word';

export interface Reply {
  /** When each token was sent. */
  sentAt: Float64Array;
  sent: number;
  startedAt: number;
}

export interface TickingModel {
  baseUrl: string;
  /** By the number that the request's message gives as `#N#`. */
  replies: Map<number, Reply>;
  close(): void;
}

const chunk = (text: string): string => `${Buffer.byteLength(text).toString(16)}\r\n${text}\r\n`;
const event = (rest: object): string =>
  chunk(
    `data: ${JSON.stringify({ id: 'chatcmpl-1', object: 'chat.completion.chunk', model: 'ticking', ...rest })}\n\n`,
  );
const HEAD =
  'HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\nconnection: close\r\ntransfer-encoding: chunked\r\n\r\n';
const TOKEN = Buffer.from(event({ choices: [{ index: 0, delta: { content: TOKEN_TEXT }, finish_reason: null }] }));

/**
 * An OpenAI-compatible endpoint that sends each token of each reply in a packet of its own. It speaks HTTP by hand on
 * one timer, because it shares the cores with the server that it loads.
 */
export async function serveTickingModel(tokens: number): Promise<TickingModel> {
  const usage = { prompt_tokens: 500, completion_tokens: tokens };
  const tail = `${event({ choices: [{ index: 0, delta: {}, finish_reason: 'stop' }], usage })}${chunk('data: [DONE]\n\n')}${chunk('')}`;
  const replies = new Map<number, Reply>();
  const streaming = new Map<Socket, Reply>();

  const server = createServer({ noDelay: true }, (socket) => {
    let request = '';
    socket.on('error', () => streaming.delete(socket));
    socket.on('data', (bytes) => {
      request += bytes;
      const number = request.endsWith('}') && /#(\d+)#/.exec(request)?.[1];
      if (!number || streaming.has(socket)) return;
      const reply = { sentAt: new Float64Array(tokens), sent: 0, startedAt: performance.now() };
      replies.set(Number(number), reply);
      streaming.set(socket, reply);
      socket.write(HEAD);
    });
  });
  const timer = setInterval(() => {
    const now = performance.now();
    for (const [socket, reply] of streaming) {
      const due = Math.min(tokens, ((now - reply.startedAt) * TOKENS_PER_SECOND) / 1000);
      while (reply.sent < due) {
        reply.sentAt[reply.sent++] = performance.now();
        socket.write(TOKEN);
      }
      if (reply.sent < tokens) continue;
      streaming.delete(socket);
      socket.end(tail);
    }
  }, 2);
  await once(server.listen(0, '127.0.0.1', 4096), 'listening');
  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    replies,
    close(): void {
      clearInterval(timer);
      server.close();
    },
  };
}
