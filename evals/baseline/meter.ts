import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { messageOf } from '@mortise/agent';
import { createParser } from 'eventsource-parser';
import { countTokens, encode } from 'gpt-tokenizer/encoding/o200k_base';

/** A chat completion's delta. */
export interface Reply {
  content?: string | null;
  reasoning_content?: string;
  tool_calls?: { index: number; id?: string; function?: { name?: string; arguments?: string } }[];
}

export interface ChatRequest {
  messages: (Reply & { role: string })[];
  tools?: object[];
}

export interface Cost {
  calls: number;
  tokens: number;
  /** All output, and the input that follows the longest prefix shared with an earlier request. */
  uncached: number;
}

export interface Meter {
  baseUrl: string;
  /** The cost since it was last taken. The next request meets an empty cache. */
  take(): Cost;
  close(): void;
}

/** An endpoint on loopback that counts both agents' tokens by one rule. `answer` gives each request's event stream. */
export async function startMeter(answer: (request: ChatRequest) => Promise<Response>): Promise<Meter> {
  let calls: { input: number[]; output: number }[] = [];
  const server = createServer(async (request, response) => {
    try {
      const body = (await json(request)) as ChatRequest;
      const answered = await answer(body);
      const stream = await answered.text();
      if (answered.ok) calls.push({ input: encode(promptOf(body)), output: countTokens(writtenIn(stream)) });
      response.writeHead(answered.status, { 'content-type': answered.headers.get('content-type') ?? '' }).end(stream);
    } catch (error) {
      response.writeHead(502).end(messageOf(error));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    take(): Cost {
      const cost = { calls: calls.length, tokens: 0, uncached: 0 };
      for (const [index, { input, output }] of calls.entries()) {
        const cached = Math.max(0, ...calls.slice(0, index).map((earlier) => sharedPrefix(earlier.input, input)));
        cost.tokens += input.length + output;
        cost.uncached += input.length - cached + output;
      }
      calls = [];
      return cost;
    },
    close: () => server.close().closeAllConnections(),
  };
}

function textOf({ reasoning_content, content, tool_calls }: Reply): string {
  const calls = tool_calls?.flatMap((call) => [call.function?.name, call.function?.arguments]) ?? [];
  return [reasoning_content, content, ...calls].join('');
}

function promptOf({ tools = [], messages }: ChatRequest): string {
  const lines = messages.map((message) => `${message.role}\n${textOf(message)}`);
  return [...tools.map((tool) => JSON.stringify(tool)), ...lines].join('\n');
}

function writtenIn(stream: string): string {
  let written = '';
  createParser({
    onEvent({ data }) {
      if (data !== '[DONE]') written += textOf(JSON.parse(data).choices?.[0]?.delta ?? {});
    },
  }).feed(stream);
  return written;
}

function sharedPrefix(a: number[], b: number[]): number {
  const differs = a.findIndex((token, index) => token !== b[index]);
  return differs < 0 ? a.length : differs;
}
