import { expect, test } from 'vitest';
import { z } from 'zod';
import { sse } from '../../../../test/mock-endpoint.ts';
import { AgentRuntime, LlmClient, providers } from '../index.ts';
import { cannedPlatform } from './canned-platform.fixture.ts';

const toolCalls = [{ id: 'c', name: 'f', arguments: '{}' }];
const history = [
  { role: 'user', content: 'Hi' },
  { role: 'assistant', content: '', toolCalls },
  { role: 'tool', toolCallId: 'c', name: 'f', content: 'ok' },
  { role: 'assistant', content: 'Hello', reasoning: 'Be polite' },
];

async function requestOf(config, parameters = {}, messages = history) {
  const platform = cannedPlatform();
  const tools = [{ type: 'function', function: { name: 'f', description: '', parameters } }];
  await new LlmClient({ platform, maxOutputTokens: 9, ...config }).chat(messages, tools);
  return platform.requests[0];
}

const schemaFor = async (provider, schema) =>
  (await requestOf({ provider, model: 'm' }, schema)).tools[0].function.parameters;
const reasoningOf = ({ messages }) =>
  messages.filter(({ role }) => role === 'assistant').map((message) => message.reasoning_content);

test.each(providers)('$name is recognised by its address, and no tool is forced', async ({ id, baseUrl }) => {
  const request = await requestOf({ baseUrl, model: 'm' });
  expect(request).toEqual(await requestOf({ provider: id, model: 'm' }));
  expect(request).not.toHaveProperty('tool_choice');
});

test('DeepSeek gets every reasoning_content back, even behind a gateway, and Groq gets none', async () => {
  expect(reasoningOf(await requestOf({ provider: 'deepseek' }))).toEqual(['', 'Be polite']);
  expect(reasoningOf(await requestOf({ baseUrl: '/proxy', model: 'deepseek-flash' }))).toEqual(['', 'Be polite']);
  expect(reasoningOf(await requestOf({ provider: 'groq', model: 'deepseek-r1' }))).toEqual([undefined, undefined]);
});

test('OpenAI, GLM and Mistral get their own fields', async () => {
  expect(await requestOf({ provider: 'openai', model: 'gpt-5.6' })).toMatchObject({
    max_completion_tokens: 9,
    reasoning_effort: 'none',
  });
  expect(Object.keys(await requestOf({ provider: 'openai', model: 'gpt-4.1' }))).not.toContain('reasoning_effort');
  expect(await requestOf({ provider: 'glm' })).toMatchObject({
    tool_stream: true,
    max_tokens: 9,
    stream_options: { include_usage: true },
  });
  expect(await requestOf({ provider: 'mistral' })).not.toHaveProperty('stream_options');
});

test("Gemini's thought signature goes back to Gemini, through storage, and to nobody else", async () => {
  const extra_content = { google: { thought_signature: 'sig' } };
  const platform = cannedPlatform([
    sse({ tool_calls: [{ id: 'c', function: { name: 'calculate', arguments: '{}' }, extra_content }] }, 'stop'),
  ]);
  const { messages } = await new AgentRuntime({ provider: 'gemini', platform }).run('Hi');
  const stored = JSON.parse(JSON.stringify(messages));
  expect(platform.requests[1].messages[1].tool_calls[0].extra_content).toEqual(extra_content);
  expect(JSON.stringify(await requestOf({ provider: 'gemini' }, {}, stored))).toContain('thought_signature');
  expect(JSON.stringify(await requestOf({ provider: 'mistral' }, {}, stored))).not.toContain('thought_signature');
});

test('Gemini gets arrays with items, and no recursion', async () => {
  const tree = z.object({
    label: z.string(),
    get children() {
      return z.array(tree);
    },
    tags: z.array(z.any()),
  });
  const schema = await schemaFor('gemini', z.toJSONSchema(z.object({ tree })));
  expect(JSON.stringify(schema)).not.toMatch(/\$ref|\$defs|\$schema|"items":\{\}/);
  expect(schema.properties.tree.properties).toMatchObject({
    label: { type: 'string' },
    children: { items: { type: 'object' } },
  });
  expect((await schemaFor('gemini', { properties: { list: { type: 'array' } } })).properties.list).toHaveProperty(
    'items.anyOf',
  );
});

test('Anthropic gets one object in place of a union', async () => {
  const union = z.union([z.object({ kind: z.literal('a'), x: z.number() }), z.object({ kind: z.literal('b') })]);
  expect(await schemaFor('anthropic', z.toJSONSchema(union))).toEqual({
    type: 'object',
    properties: {
      kind: {
        anyOf: [
          { type: 'string', const: 'a' },
          { type: 'string', const: 'b' },
        ],
      },
      x: { type: 'number' },
    },
  });
});

test('Kimi gets a type everywhere but beside anyOf', async () => {
  const properties = { size: { enum: [1, 2] }, type: { type: 'string', anyOf: [{ minLength: 1 }] } };
  expect((await schemaFor('kimi', { properties })).properties).toEqual({
    size: { type: 'number', enum: [1, 2] },
    type: { anyOf: [{ type: 'string', minLength: 1 }] },
  });
});

test('llama.cpp gets nothing that breaks its grammar', async () => {
  const properties = { pattern: { type: 'string', pattern: 'a+', maxLength: 1e6 } };
  expect((await schemaFor('llama.cpp', { properties })).properties).toEqual({ pattern: { type: 'string' } });
});
