import { afterEach, describe, expect, test, vi } from 'vitest';
import { serveEndpoint, serveModel, sse, streamReply } from '../../../../test/mock-endpoint.ts';
import { AgentRuntime, LlmClient } from '../index.ts';

const hello = [{ role: 'user', content: 'Hello' }];
const endpoints = [];
const keep = async (starting) => endpoints[endpoints.push(await starting) - 1];
const chat = ({ baseUrl }, config) => new LlmClient({ baseUrl, model: 'm', ...config }).chat(hello);
const raw = (body) => keep(serveEndpoint(({ response }) => response.end(body)));
const fragments = (...list) => `${list.map((fragment) => sse({ tool_calls: [fragment] })).join('')}${sse({}, 'stop')}`;

afterEach(async () => {
  vi.unstubAllEnvs();
  await Promise.all(endpoints.splice(0).map((endpoint) => endpoint.close()));
});

describe('the request', () => {
  test.each([
    ['/', ''],
    ['/chat/completions', ''],
    ['/chat/completions/ ', ''],
    ['?api-version=1', '?api-version=1'],
  ])('a base URL ending in "%s" reaches the same place', async (ending, query) => {
    const seen = [];
    const endpoint = await keep(
      serveEndpoint(({ request, response }) => {
        seen.push(request.url, request.headers.authorization);
        return streamReply(response, { text: 'Hi' });
      }),
    );
    await chat({ baseUrl: endpoint.baseUrl + ending }, { apiKey: ' sk-key\n' });
    expect(seen).toEqual([`/v1/chat/completions${query}`, 'Bearer sk-key']);
  });

  test.each([
    {},
    { baseUrl: 'example.test/v1' },
    { provider: 'nope' },
    { provider: 'ollama' },
    { baseUrl: '/v1', apiKey: 'sk-密钥' },
  ])('the settings %j are refused before anything is sent', async (config) => {
    const post = vi.fn();
    await expect(new LlmClient({ ...config, platform: { post } }).chat(hello)).rejects.toMatchObject({
      code: 'not_configured',
    });
    expect(post).not.toHaveBeenCalled();
  });

  test('carries images, adds up usage, and reuses its connection', async () => {
    const usage = { prompt_tokens: 10, completion_tokens: 2, prompt_cache_hit_tokens: 4 };
    const endpoint = await keep(
      serveModel([
        { calls: [{ name: 'get_date_time' }], usage },
        { text: 'A cat.', usage },
      ]),
    );
    let connections = 0;
    endpoint.server.on('connection', () => connections++);
    const result = await new AgentRuntime({ baseUrl: endpoint.baseUrl }).run({
      content: 'What?',
      images: ['data:image/png;base64,AA'],
    });
    expect(endpoint.requests[0]).toMatchObject({
      model: 'deepseek-flash',
      messages: [
        { content: [{ text: 'What?' }, { type: 'image_url', image_url: { url: 'data:image/png;base64,AA' } }] },
      ],
    });
    expect(result.usage).toEqual({ inputTokens: 20, outputTokens: 4, cachedTokens: 8 });
    expect(connections).toBe(1);
  });

  test('goes through HTTP_PROXY, except to loopback', async () => {
    const targets = [];
    const proxy = await keep(
      serveEndpoint(({ request, response }) => {
        targets.push(request.url);
        return streamReply(response, { text: 'Proxied' });
      }),
    );
    vi.stubEnv('http_proxy', new URL(proxy.baseUrl).origin);
    vi.stubEnv('no_proxy', 'other.invalid');
    expect((await chat({ baseUrl: 'http://model.invalid/v1' })).message.content).toBe('Proxied');
    expect((await chat(await keep(serveModel([{ text: 'Direct' }])))).message.content).toBe('Direct');
    expect(targets).toEqual(['http://model.invalid/v1/chat/completions']);
  });
});

describe('the reply', () => {
  test('may be plain JSON', async () => {
    const tool_calls = ['a', 'b'].map((id) => ({ id, function: { name: 'f', arguments: { id } } }));
    const body = {
      choices: [{ message: { content: '<think>Hm</think>\nHi', tool_calls } }],
      usage: { prompt_tokens: 3 },
    };
    expect(await chat(await raw(JSON.stringify(body, null, 2)))).toMatchObject({
      message: {
        content: 'Hi',
        reasoning: 'Hm',
        toolCalls: [{ arguments: '{"id":"a"}' }, { arguments: '{"id":"b"}' }],
      },
      usage: { inputTokens: 3 },
    });
  });

  test.each([
    [' <think>a < b</think>\n\nSo <think> is a tag', 'a < b', 'So <think> is a tag'],
    ['<thin air', undefined, '<thin air'],
    ['<', undefined, '<'],
  ])('%j is split at think tags, a character at a time', async (text, reasoning, content) => {
    const { message } = await chat(
      await raw(`${[...text].map((piece) => sse({ content: piece })).join('')}data: [DONE]`),
    );
    expect([message.reasoning, message.content]).toEqual([reasoning, content]);
  });

  const a = { name: 'a', arguments: '{"x":' };
  const rest = { arguments: '1}' };
  const b = { name: 'b', arguments: '{}' };
  test.each([
    [
      'interleaved',
      [
        { index: 0, id: 'p', function: a },
        { index: 1, id: 'q', function: b },
        { index: 0, function: rest },
      ],
    ],
    [
      'all at index 0',
      [
        { index: 0, id: 'p', function: a },
        { index: 0, id: '', function: rest },
        { index: 0, id: 'q', function: b },
      ],
    ],
    ['with no index or id', [{ function: a }, { function: rest }, { id: '', function: b }]],
    [
      'with one id',
      [
        { index: 0, id: 'p', function: a },
        { index: 0, id: 'p', function: { ...a, ...rest } },
        { index: 1, id: 'p', function: b },
      ],
    ],
    [
      'named late',
      [
        { index: 0, id: 'p', function: { arguments: a.arguments } },
        { index: 0, function: { ...a, ...rest } },
        { index: 1, function: b },
      ],
    ],
  ])('calls %s are told apart', async (_, list) => {
    const { toolCalls } = (await chat(await raw(fragments(...list)))).message;
    expect(toolCalls).toMatchObject([{ name: 'a', arguments: '{"x":1}' }, b]);
    expect(new Set(toolCalls.map(({ id }) => id).filter(Boolean)).size).toBe(2);
  });

  test('is whole at [DONE], even if the server keeps the connection open', async () => {
    const endpoint = await keep(
      serveEndpoint(({ response }) => response.write(`${sse({ content: 'Hi' })}data: [DONE]\n\n`)),
    );
    expect((await chat(endpoint)).message.content).toBe('Hi');
  });
});

describe('faults', () => {
  test.each([
    [401, { error: { message: 'Incorrect API key: sk-secret-key' } }, 'unauthorized', 'Incorrect API key: [key]'],
    [400, [{ error: { code: 400, message: 'API key not valid.' } }], 'unauthorized', 'Check the key'],
    [402, { error: { message: 'Insufficient Balance' } }, 'no_credit', 'out of credit'],
    [429, { error: { message: 'Check your plan.', code: 'insufficient_quota' } }, 'no_credit', 'out of credit'],
    [400, { error: { message: 'Model Not Exist' } }, 'unknown_model', 'retired: use "deepseek-flash"'],
    [404, { error: "model 'deepseek-chat' not found" }, 'unknown_model', 'does not offer'],
    [400, { error: { message: 'x does not support tools' } }, 'request_refused', 'cannot call tools'],
    [400, { message: "This model's maximum context length is 8192" }, 'context_too_long', 'too long'],
    [404, '<html>Not here</html>', 'not_configured', 'most end in /v1'],
    [200, '<html>Welcome</html>', 'not_configured', 'most end in /v1'],
    [200, { error: { code: 401, message: 'No.' } }, 'unauthorized', 'It said: No.'],
  ])('HTTP %i %j is explained, and not retried', async (status, body, code, advice) => {
    const endpoint = await keep(serveModel([{ status, body }]));
    const error = await chat(endpoint, { model: 'deepseek-chat', apiKey: 'sk-secret-key' }).catch((thrown) => thrown);
    expect(error).toMatchObject({ code, message: expect.stringContaining(advice) });
    expect(endpoint.requests).toHaveLength(1);
  });

  test('a passing fault is retried after the time that the server asks for', async () => {
    const busy = (status, after) => ({ status, body: {}, headers: { 'retry-after': after } });
    const logger = { warn: vi.fn() };
    const endpoint = await keep(serveModel([busy(429, '0.05'), busy(503, '0'), { text: 'Hi' }, busy(429, '3600')]));
    expect((await chat(endpoint, { logger })).message.content).toBe('Hi');
    expect(logger.warn.mock.calls.map(([message]) => message)).toEqual(['Retrying in 50 ms.', 'Retrying in 0 ms.']);
    await expect(chat(endpoint)).rejects.toMatchObject({ code: 'rate_limited' });
    expect(endpoint.requests).toHaveLength(4);
  });

  test.each([
    ['ends', (response) => response.end(), 'incomplete_reply'],
    ['ends within a chunk', (response) => response.end('data: {"choi'), 'incomplete_reply'],
    ['is reset', (response) => response.write('\n', () => response.destroy()), 'incomplete_reply'],
    ['stalls', () => {}, 'timeout'],
    ['turns to nonsense', (response) => response.end('data: {oops\n\ndata: [DONE]\n\n'), 'provider_failed'],
    ['is filtered', (response) => response.end(sse({}, 'content_filter')), 'request_refused'],
  ])('a stream that %s is an error, and is not repeated once it has begun', async (_, finish, code) => {
    const endpoint = await keep(
      serveEndpoint(({ response }) => response.write(sse({ content: 'Half' }), () => finish(response))),
    );
    const error = await new AgentRuntime({ baseUrl: endpoint.baseUrl, idleTimeoutMs: 500 })
      .run('Hi')
      .catch((thrown) => thrown);
    expect(error).toMatchObject({ code, messages: [{ content: 'Hi' }, { content: 'Half' }] });
    expect(endpoint.requests).toHaveLength(1);
  });

  test('an endpoint that is down is named', async () => {
    const endpoint = await serveModel([]);
    await endpoint.close();
    await expect(chat(endpoint, { maxRetries: 0 })).rejects.toThrow(/Could not reach 127.0.0.1:\d+ \(.*ECONNREFUSED/);
  });

  test('cancel() rejects a chat and closes its connection', async () => {
    let closed = false;
    const endpoint = await keep(
      serveEndpoint(({ response }) => response.on('close', () => (closed = true)).write(sse({ content: 'a' }))),
    );
    const client = new LlmClient({ baseUrl: endpoint.baseUrl });
    await expect(client.chat(hello, [], '', undefined, { onText: () => client.cancel() })).rejects.toMatchObject({
      code: 'cancelled',
    });
    await expect.poll(() => closed).toBe(true);
  });
});
