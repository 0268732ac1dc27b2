import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setImmediate as nextTurn } from 'node:timers/promises';

/** A request's text is this as JSON. It tells the endpoint what to stream. */
export interface Script {
  /** Replies with one tool call each, before the answer. */
  calls?: number;
  argumentBytes?: number;
  /** Deltas in the answer. */
  deltas?: number;
  /** Lets other replies in between any two events, as happens on a busy server. */
  interleaved?: boolean;
  /** A recorded stream to send as the first reply. */
  recording?: string;
}

interface Body {
  messages: { role: string; content: string | { text: string }[] }[];
}

const PROSE = 'The "mortise" takes the tenon, so that the joint holds without a nail.\n榫卯不用一颗钉子。 ';
const TOKENS = PROSE.match(/ ?[\w"]{1,5}|./gs) ?? [];

function tokenAt(index: number): string {
  return TOKENS[index % TOKENS.length] ?? '';
}

/** An event in the shape that DeepSeek sends. */
function event(delta: object, finish_reason: string | null = null, usage: object | null = null): string {
  const chunk = {
    id: '0f3c9a52-7be1-4d06-a8c4-5e2d91b7f630',
    object: 'chat.completion.chunk',
    created: 1798761600,
    model: 'bench',
    system_fingerprint: 'fp_4c1e7a90b2',
    choices: [{ index: 0, delta, logprobs: null, finish_reason }],
    usage,
  };
  return `data: ${JSON.stringify(chunk)}\n\n`;
}

function* generate({ calls = 0, argumentBytes = 40, deltas = 1 }: Script, step: number): Generator<string> {
  yield event({ role: 'assistant', content: '' });
  if (step < calls) {
    const query = PROSE.repeat(argumentBytes / 80 + 1).slice(0, argumentBytes);
    const text = JSON.stringify({ query, limit: 10, order: 'newest', tags: ['oak', 'ash'] });
    const call = {
      index: 0,
      id: `call_${step}`,
      type: 'function',
      function: { name: `search_${step}`, arguments: '' },
    };
    yield event({ tool_calls: [call] });
    for (const piece of text.match(/.{1,8}/g) ?? []) {
      yield event({ tool_calls: [{ index: 0, function: { arguments: piece } }] });
    }
  } else {
    for (let index = 0; index < deltas; index++) yield event({ content: tokenAt(index) });
  }
  yield event({}, step < calls ? 'tool_calls' : 'stop', { prompt_tokens: 9, completion_tokens: 9, total_tokens: 18 });
  yield 'data: [DONE]\n\n';
}

/** Serves scripted replies on loopback, each event as its own HTTP chunk. */
export async function serveScripts(recordings: Map<string, string[]>): Promise<{ baseUrl: string; close(): void }> {
  const server = http.createServer(async (request, response) => {
    const { messages } = (await json(request)) as Body;
    const { content = '' } = messages.find(({ role }) => role === 'user') ?? {};
    const script: Script = JSON.parse(typeof content === 'string' ? content : (content[0]?.text ?? ''));
    const step = messages.filter(({ role }) => role === 'assistant').length;
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const text of (step === 0 && recordings.get(script.recording ?? '')) || generate(script, step)) {
      response.write(text);
      if (script.interleaved) await nextTurn();
    }
    response.end();
  });
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 1024 }), 'listening');
  return { baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, close: () => server.close() };
}
