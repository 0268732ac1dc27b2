import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { decode, encode } from 'gpt-tokenizer';

const TOKENS_PER_SECOND = 60;

export interface PacedModel {
  baseUrl: string;
  /** Makes this call the next reply. Resolves with the time at which its first token was sent. */
  call(name: string, args: object): Promise<number>;
  close(): void;
}

/** An OpenAI-compatible endpoint that sends a tool call token by token, and answers anything else at once. */
export async function servePacedModel(): Promise<PacedModel> {
  let next: { name: string; args: object; started(at: number): void } | undefined;
  const server = http.createServer(async (request, response) => {
    await once(request.resume(), 'end');
    const send = (delta: object, finish_reason?: string): boolean =>
      response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`);
    const reply = next;
    next = undefined;
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    if (reply) {
      const start = Date.now();
      reply.started(start);
      send({ tool_calls: [{ index: 0, id: `call_${start}`, function: { name: reply.name, arguments: '' } }] });
      for (const [index, token] of encode(JSON.stringify(reply.args)).entries()) {
        await sleep(start + ((index + 1) * 1000) / TOKENS_PER_SECOND - Date.now());
        send({ tool_calls: [{ index: 0, function: { arguments: decode([token]) } }] });
      }
      send({}, 'tool_calls');
    } else send({ content: 'Done.' }, 'stop');
    response.end('data: [DONE]\n\n');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    call: (name, args) =>
      new Promise((started) => {
        next = { name, args, started };
      }),
    close: () => server.close().closeAllConnections(),
  };
}
