import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';

export interface ModelRequest {
  messages: { role: string; content: string }[];
  tools: { function: { name: string } }[];
}

const mortise = path.resolve(import.meta.dirname, '../../../bin/mortise.js');

/** The first request that a new `mortise serve` sends to its model, caught by an endpoint on loopback. */
export async function catchFirstRequest(): Promise<ModelRequest> {
  const endpoint = createServer().listen(0, '127.0.0.1');
  await once(endpoint, 'listening');
  const data = await mkdtemp(path.join(tmpdir(), 'mortise-bench-'));
  const token = crypto.randomUUID();
  const server = spawn(process.execPath, [mortise, 'serve', '--port', '0', '--data', data], {
    env: {
      MORTISE_BASE_URL: `http://127.0.0.1:${(endpoint.address() as AddressInfo).port}/v1`,
      MORTISE_MODEL: 'counted',
      MORTISE_TOKEN: token,
    },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const closed = once(server, 'close');
  try {
    const origin = await printedOrigin(server.stdout);
    const post = async (route: string, body: object): Promise<{ id: string }> => {
      const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
      const response = await fetch(`${origin}/api${route}`, { method: 'POST', headers, body: JSON.stringify(body) });
      if (!response.ok) throw new Error(`POST ${route} gave ${response.status}: ${await response.text()}`);
      return response.json();
    };
    const caught = once(endpoint, 'request') as Promise<[IncomingMessage]>;
    const page = await post('/pages', {});
    const conversation = await post('/conversations', { pageId: page.id });
    await post(`/conversations/${conversation.id}/runs`, { message: 'Hello' });
    return (await json((await caught)[0])) as ModelRequest;
  } finally {
    server.kill('SIGKILL');
    await closed;
    endpoint.close();
    await rm(data, { recursive: true });
  }
}

async function printedOrigin(output: NodeJS.ReadableStream): Promise<string> {
  for await (const line of createInterface(output)) {
    const [origin] = /http:\/\/[^/\s]+/.exec(line) ?? [];
    if (origin) return origin;
  }
  throw new Error('mortise serve ended without printing its address.');
}

/** What every call repeats: the system messages, and each tool's definition as JSON. */
export function countFixedPrompt({ messages, tools }: ModelRequest): Record<string, number> {
  const system = messages.filter(({ role }) => role === 'system').map(({ content }) => content);
  const parts = {
    'system prompt': countTokens(system.join('\n')),
    ...Object.fromEntries(tools.map((tool) => [tool.function.name, countTokens(JSON.stringify(tool))])),
  };
  return { ...parts, total: Object.values(parts).reduce((sum, count) => sum + count) };
}
