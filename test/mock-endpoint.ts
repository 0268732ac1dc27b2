import { once } from 'node:events';
import http from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

/** An HTTP server on loopback whose `handle` gets each request's parsed body. */
export async function serveEndpoint(handle) {
  const requests = [];
  const server = http.createServer(async (request, response) => {
    const body = await json(request).catch(() => undefined);
    requests.push(body);
    await handle({ request, response, body, number: requests.length });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    server,
    baseUrl: `http://127.0.0.1:${server.address().port}/v1`,
    requests,
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(resolve));
    },
  };
}

export const sse = (delta, finish_reason = null) =>
  `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`;

const pieces = (text = '') => text.match(/.{1,4}/gsu) ?? [];

function* deltas({ reasoning, text, calls = [] }, number) {
  for (const reasoning_content of pieces(reasoning)) yield { reasoning_content };
  for (const content of pieces(text)) yield { content };
  for (const [index, call] of calls.entries()) {
    const id = `call_${number}_${index}`;
    yield { tool_calls: [{ index, id, type: 'function', function: { name: call.name, arguments: '' } }] };
    for (const piece of pieces(JSON.stringify(call.arguments ?? {}))) {
      yield { tool_calls: [{ index, function: { arguments: piece } }] };
    }
  }
}

export async function streamReply(response, reply, number = 1, delayMs = 0) {
  if (reply.status) {
    response.writeHead(reply.status, { 'content-type': 'application/json', ...reply.headers });
    response.end(typeof reply.body === 'string' ? reply.body : JSON.stringify(reply.body));
    return;
  }
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const delta of deltas(reply, number)) {
    if (response.destroyed) return;
    response.write(sse(delta));
    if (delayMs) await sleep(delayMs);
  }
  response.write(sse({}, reply.calls?.length ? 'tool_calls' : 'stop'));
  if (reply.usage) response.write(`data: ${JSON.stringify({ choices: [], usage: reply.usage })}\n\n`);
  response.end('data: [DONE]\n\n');
}

/**
 * An OpenAI-compatible endpoint that gives `replies` in order. Each is `{ reasoning?, text?, calls?, usage?, delayMs? }`,
 * `{ status, body, headers? }`, or a function from the request's body to one of those.
 */
export function serveModel(replies, { delayMs = 0, apiKey } = {}) {
  let next = 0;
  return serveEndpoint(async ({ request, response, body, number }) => {
    const given = request.headers.authorization?.replace('Bearer ', '');
    const entry =
      apiKey && given !== apiKey
        ? { status: 401, body: { error: { message: `Incorrect API key provided: ${given}` } } }
        : (replies[next++] ?? { status: 400, body: { error: { message: 'The script has run out.' } } });
    const reply = typeof entry === 'function' ? await entry(body) : entry;
    await streamReply(response, reply, number, reply.delayMs ?? delayMs);
  });
}
