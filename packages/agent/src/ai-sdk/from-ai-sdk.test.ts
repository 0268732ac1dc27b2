import { createAnthropic } from '@ai-sdk/anthropic';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { createOpenAI } from '@ai-sdk/openai';
import { describe, expect, onTestFinished, test } from 'vitest';
import { serveEndpoint } from '../../../../test/mock-endpoint.ts';
import { AgentRuntime } from '../index.ts';
import { expectValidHistory, loggingTool } from '../run/run.fixture.ts';
import { fromAiSdk } from './index.ts';

const block = (index, content_block, ...deltas) => [
  { type: 'content_block_start', index, content_block },
  ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
  { type: 'content_block_stop', index },
];
const claude = (stop_reason, ...blocks) => [
  { type: 'message_start', message: { id: 'm', usage: { input_tokens: 6, cache_read_input_tokens: 4 } } },
  ...blocks.flat(),
  { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: 5 } },
  { type: 'message_stop' },
];

const item = (output_index, value, ...deltas) => [
  { type: 'response.output_item.added', output_index, item: value },
  ...deltas.map((delta) => ({ item_id: value.id, output_index, ...delta })),
  { type: 'response.output_item.done', output_index, item: value },
];
const usage = { input_tokens: 10, input_tokens_details: { cached_tokens: 4 }, output_tokens: 5 };
const gpt = (...items) => [...items.flat(), { type: 'response.completed', response: { usage } }];

const usageMetadata = { promptTokenCount: 10, cachedContentTokenCount: 4, candidatesTokenCount: 5 };
const gemini = (...parts) => [
  ...parts.map((part) => ({ candidates: [{ content: { role: 'model', parts: [part] } }] })),
  { candidates: [{ finishReason: 'STOP' }], usageMetadata },
];

/** For each native API: a reply that thinks and calls a tool, an answer, and what must come back of the first. */
const APIS = {
  Anthropic: {
    connect: (settings) => createAnthropic(settings)('claude-sonnet-4-6'),
    calling: claude(
      'tool_use',
      block(
        0,
        { type: 'thinking', thinking: '' },
        { type: 'thinking_delta', thinking: 'Look it up.' },
        { type: 'signature_delta', signature: 'SIGNED' },
      ),
      block(
        1,
        { type: 'tool_use', id: 'toolu_1', name: 'read', input: {} },
        ...['{"value"', ':"a"}'].map((partial_json) => ({ type: 'input_json_delta', partial_json })),
      ),
    ),
    answering: claude('end_turn', block(0, { type: 'text', text: '' }, { type: 'text_delta', text: 'Found.' })),
    sentBack: ['{"type":"thinking","thinking":"Look it up.","signature":"SIGNED"}', '"cache_control"'],
  },
  'OpenAI Responses': {
    connect: (settings) => createOpenAI(settings).responses('gpt-5'),
    providerOptions: { openai: { store: false } },
    calling: gpt(
      item(
        0,
        { type: 'reasoning', id: 'rs_1', encrypted_content: 'SIGNED' },
        { type: 'response.reasoning_summary_text.delta', summary_index: 0, delta: 'Look it up.' },
      ),
      item(1, {
        ...{ type: 'function_call', id: 'fc_1', call_id: 'call_1', status: 'completed' },
        ...{ name: 'read', arguments: '{"value":"a"}' },
      }),
    ),
    answering: gpt(item(0, { type: 'message', id: 'msg_1' }, { type: 'response.output_text.delta', delta: 'Found.' })),
    sentBack: ['"encrypted_content":"SIGNED"', '"strict":false'],
  },
  Gemini: {
    connect: (settings) => createGoogleGenerativeAI(settings)('gemini-3-flash'),
    calling: gemini(
      { text: 'Look it up.', thought: true },
      { functionCall: { name: 'read', args: { value: 'a' } }, thoughtSignature: 'SIGNED' },
    ),
    answering: gemini({ text: 'Found.' }),
    sentBack: ['"thoughtSignature":"SIGNED"'],
  },
};

describe.each(Object.entries(APIS))('%s', (_name, { connect, providerOptions, calling, answering, sentBack }) => {
  /** A reply is a list of events, an HTTP error, or nothing for silence. */
  async function setUp(replies, options = {}) {
    const endpoint = await serveEndpoint(({ response, number }) => {
      const reply = replies[number - 1];
      if (!reply) return;
      if (reply.status) {
        response.writeHead(reply.status, { 'retry-after': '0' }).end('{"error":{"message":"No."}}');
        return;
      }
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      response.end(reply.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''));
    });
    onTestFinished(endpoint.close);
    const log = [];
    const model = fromAiSdk(connect({ baseURL: endpoint.baseUrl, apiKey: 'key' }), { providerOptions, ...options });
    const tools = [loggingTool('read', log)];
    return { endpoint, log, runtime: new AgentRuntime({ model, tools, systemPrompt: 'Be brief.' }) };
  }

  test('calls a tool, and sends back what the provider signed', async () => {
    const { runtime, endpoint, log } = await setUp([calling, answering]);
    const thoughts = [];
    const request = { content: 'Find it', images: ['data:image/png;base64,UE5H'] };
    const result = await runtime.run(request, [], { onReasoningDelta: (text) => thoughts.push(text) });

    expect([thoughts.join(''), log, result.text]).toEqual(['Look it up.', ['read:a'], 'Found.']);
    expect(result.usage).toEqual({ inputTokens: 20, outputTokens: 10, cachedTokens: 8 });
    expectValidHistory(result.messages);
    const followUp = JSON.stringify(endpoint.requests[1]);
    for (const text of [...sentBack, 'Be brief.', 'UE5H', 'read gave a']) expect(followUp).toContain(text);
  });

  test("keeps another model's signatures to itself", async () => {
    const { messages } = await (await setUp([calling, answering])).runtime.run('Find it');
    const foreign = messages.map((message) => ({ ...message, echo: message.echo && { ...message.echo, source: '' } }));
    const { runtime, endpoint } = await setUp([answering]);
    await runtime.run('Again', foreign);
    expect(JSON.stringify(endpoint.requests[0])).not.toContain('SIGNED');
  });

  test('retries a passing fault, and names a lasting one', async () => {
    const { runtime } = await setUp([{ status: 429 }, answering, { status: 401 }]);
    expect((await runtime.run('Go')).text).toBe('Found.');
    await expect(runtime.run('Go')).rejects.toMatchObject({ code: 'unauthorized' });
  });

  test('a cut stream is an error, and its call does not run', async () => {
    const { runtime, log } = await setUp([calling.slice(0, -1)]);
    await expect(runtime.run('Go')).rejects.toMatchObject({ code: 'incomplete_reply' });
    expect(log).toEqual([]);
  });

  test('silence times out, and a closed port is unreachable', async () => {
    const { runtime, endpoint } = await setUp([], { idleTimeoutMs: 500, maxRetries: 0 });
    await expect(runtime.run('Go')).rejects.toMatchObject({ code: 'timeout' });
    await endpoint.close();
    await expect(runtime.run('Go')).rejects.toMatchObject({ code: 'unreachable' });
  });
});

test('reads the flat usage and finish reason of AI SDK 5', async () => {
  const parts = [
    { type: 'text-delta', id: '0', delta: 'Half' },
    { type: 'finish', finishReason: 'length', usage: { inputTokens: 3, outputTokens: 2, cachedInputTokens: 1 } },
  ];
  const doStream = async () => ({ stream: ReadableStream.from(parts) });
  const model = fromAiSdk({ specificationVersion: 'v2', provider: 'p', modelId: 'm', doStream });
  expect(await new AgentRuntime({ model }).run('Go')).toMatchObject({
    text: 'Half',
    truncated: true,
    usage: { inputTokens: 3, outputTokens: 2, cachedTokens: 1 },
  });
});

test.each(['interrupted', 'other', 'error'])('a stream that finishes as %s is no answer', async (unified) => {
  const parts = [
    { type: 'text-delta', id: '0', delta: 'Half' },
    { type: 'finish', finishReason: { unified }, usage: {} },
  ];
  const doStream = async () => ({ stream: ReadableStream.from(parts) });
  const model = fromAiSdk({ specificationVersion: 'v4', provider: 'p', modelId: 'm', doStream });
  await expect(new AgentRuntime({ model }).run('Go')).rejects.toMatchObject({ code: 'incomplete_reply' });
});

test('refuses the name of a model', () => {
  expect(() => fromAiSdk('anthropic/claude-sonnet-4.6')).toThrow(/not its name/);
});
