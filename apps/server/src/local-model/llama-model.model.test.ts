import { createReadStream, createWriteStream, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeWith } from '../../../../test/needs.ts';
import { cacheWithEngine } from './cache.fixture.ts';
import { openLocalModel } from './index.ts';

describeWith(['model'], 'a local model', ({ model: weights }) => {
  let cache: Awaited<ReturnType<typeof cacheWithEngine>>;
  let model: Awaited<ReturnType<typeof openLocalModel>>;

  beforeAll(async () => {
    cache = await cacheWithEngine();
    model = await openLocalModel(weights);
  });

  afterAll(async () => {
    await model?.close();
    cache?.remove();
  });

  const weather = {
    name: 'weather',
    description: 'The weather in a city.',
    parameters: {
      type: 'object',
      properties: {
        city: { type: 'string' },
        days: { anyOf: [{ type: 'integer' }, { type: 'null' }] },
        extra: { $ref: '#' },
      },
      required: ['city'],
    },
  };
  const examples = ['Rome', 'Oslo', 'Bern'].flatMap((city) => [
    { role: 'user', content: `Weather in ${city}?` },
    { role: 'assistant', content: '', toolCalls: [{ id: city, name: 'weather', arguments: JSON.stringify({ city }) }] },
    { role: 'tool', toolCallId: city, name: 'weather', content: 'Sunny' },
    { role: 'assistant', content: 'It is sunny.' },
  ]);

  async function ask(content, { signal = new AbortController().signal, tools = [weather], ...listener } = {}) {
    const streamed = { text: '', fragments: [] };
    const reply = await model.reply(
      {
        systemPrompt: 'You are a helpful assistant.',
        messages: [...(tools.length > 0 ? examples : []), { role: 'user', content }],
        tools: tools.map((tool) => ({ type: 'function', function: tool })),
        signal,
      },
      {
        onText: (text) => (streamed.text += text),
        onReasoning() {},
        onToolCallStart() {},
        onToolCallDelta: (fragment) => streamed.fragments.push(fragment),
        ...listener,
      },
    );
    return { ...reply, streamed, args: JSON.parse(reply.message.toolCalls?.[0].arguments ?? 'null') };
  }

  test('streams a tool call, and reads the start of the prompt only once', async () => {
    const first = await ask('Weather in Lima?');
    expect(first.args).toEqual({ city: 'Lima' });
    expect(first.streamed.fragments.length).toBeGreaterThan(1);
    expect(first.streamed.fragments.join('')).toBe(first.message.toolCalls[0].arguments);
    expect(first).toMatchObject({ truncated: false, usage: { cachedTokens: 0 } });
    expect(first.usage.outputTokens).toBeGreaterThan(5);

    const { usage } = await ask('Weather in Cairo?');
    expect(usage.inputTokens - usage.cachedTokens).toBeLessThan(30);
  });

  test('answers requests that arrive together one after another', async () => {
    const replies = await Promise.all(['Tokyo', 'Paris'].map((city) => ask(`Weather in ${city}?`)));
    expect(replies.map(({ args }) => args.city)).toEqual(['Tokyo', 'Paris']);
  });

  test('stops at an abort, says no more, and then answers the next request', async () => {
    const stop = new AbortController();
    const heard = [];
    const onText = (text) => heard.push(text) && stop.abort();
    const stopped = ask('Tell me a long story.', { tools: [], signal: stop.signal, onText });
    await expect(stopped).rejects.toMatchObject({ code: 'cancelled' });

    const { message, streamed } = await ask('What is the capital of France?', { tools: [] });
    expect(message.content).toContain('Paris');
    expect(streamed.text).toBe(message.content);
    expect(heard).toHaveLength(1);
  });

  test('refuses a prompt that does not fit, instead of cutting it', async () => {
    await expect(ask('word '.repeat(model.contextTokens))).rejects.toMatchObject({ code: 'context_too_long' });
  });

  async function askAfterRestart(file = weights) {
    await model.close();
    model = await openLocalModel(file);
    const { args, usage } = await ask('Weather in Lima?');
    expect(args).toEqual({ city: 'Lima' });
    return usage;
  }

  const savedStates = () => cache.files().filter((file) => file.endsWith('.state'));

  test.each([
    ['cut short', (file) => truncateSync(file, 100_000)],
    ['written over', (file) => writeFileSync(file, Buffer.alloc(1_000_000, 0xff), { flag: 'r+' })],
  ])('reads the prompt again when its saved state was %s, and saves it afresh', async (_, damage) => {
    expect(savedStates()).not.toHaveLength(0);
    savedStates().forEach(damage);
    expect((await askAfterRestart()).cachedTokens).toBe(0);
    expect((await askAfterRestart()).cachedTokens).toBeGreaterThan(256);
  });

  test('does not use the state that another model file left', async () => {
    const other = path.join(cache.folder, 'other.gguf');
    symlinkSync(weights, other);
    expect((await askAfterRestart(other)).cachedTokens).toBe(0);
  });

  test('names a file that is cut short', async () => {
    const file = path.join(cache.folder, 'cut.gguf');
    await pipeline(createReadStream(weights, { end: 5_000_000 }), createWriteStream(file));
    await expect(openLocalModel(file)).rejects.toThrow(/cut\.gguf could not be loaded.*incomplete/);
  });
});
