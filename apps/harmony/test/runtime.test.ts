import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { afterEach, expect, test } from 'vitest';
import { z } from 'zod';
import { listed, listen, mockServer, readOnly, said } from '../../../packages/agent/src/mcp/mcp.fixture.ts';
import { serveEndpoint, sse } from '../../../test/mock-endpoint.ts';
import { model, sharedDevice, untilTestEnds } from './shared-device.fixture.ts';

const device = sharedDevice();
const lastSent = ({ requests }) => requests.at(-1).messages.at(-1).content;

function bundle(name, content) {
  const file = path.join(device.storage.rawfile, name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, content);
}

/** One turn, in the seed's shape. Answers what the callbacks got, and the result or the error. */
function ask(config, request = 'Hello') {
  return device.run(
    async ({ AgentRuntime, context }, config, request) => {
      const runtime = new AgentRuntime({ maxRetries: 0, ...config });
      runtime.setContext(context);
      await runtime.initialize();
      const seen = { deltas: [], cards: [] };
      const outcome = await runtime
        .run(request, [], {
          onTextDelta: (text) => seen.deltas.push(text),
          onCardReady: (card) => seen.cards.push(card),
          onApproval: () => true,
        })
        .catch(({ code, message }) => ({ code, message }));
      await runtime.destroy();
      return { ...seen, ...outcome, problems: runtime.mcp?.problems };
    },
    config,
    request,
  );
}

afterEach(() => {
  device.app.quirks.lateHeaders = false;
  const careless = [...device.app.requests.values()].filter(({ destroyed, readTimeout }) => !destroyed || readTimeout);
  device.app.requests.clear();
  expect(careless).toEqual([]);
});

test('the engine has no eval and no web or Node globals, and the library adds none', async () => {
  const found = await device.run(() => ({
    globals:
      'fetch URL AbortController TextDecoder ReadableStream Headers Event Prism crypto process Buffer window self'
        .split(' ')
        .filter((name) => name in globalThis),
    compiles: [Reflect.get(globalThis, 'eval'), Function, (async () => {}).constructor].filter((compile) => {
      try {
        return compile('1');
      } catch {
        return false;
      }
    }).length,
  }));
  expect(found).toEqual({ globals: [], compiles: 0 });
});

test('a tool call completes, and the model learns nothing that identifies the device', async () => {
  const calls = [{ name: 'calculate', arguments: { expression: '0.1 + 0.2' } }, { name: 'get_device_info' }];
  const server = await model([{ calls }, { text: 'It is 0.3.' }]);
  expect(await ask({ baseUrl: server.baseUrl })).toMatchObject({ status: 'completed', text: 'It is 0.3.' });
  const [sum, info] = server.requests[1].messages.slice(-2).map(({ content }) => content);
  expect(sum).toMatch(/0\.3$/);
  expect(JSON.parse(info)).toMatchObject({ platform: 'HarmonyOS', apiVersion: '12', type: 'phone' });
  expect(info).not.toContain('S1');
});

test('a Chinese reply that is split inside its characters arrives whole, and as it comes', async () => {
  const server = await untilTestEnds(
    serveEndpoint(async ({ response }) => {
      const bytes = Buffer.from(sse({ content: '你好，' }) + sse({ content: '世界😀' }, 'stop'));
      let start = 0;
      for (const end of [bytes.indexOf('好') + 1, bytes.indexOf('界') + 2, bytes.indexOf('😀') + 3, bytes.length]) {
        response.write(bytes.subarray(start, end));
        start = end;
        await sleep(30);
      }
      response.end();
    }),
  );
  expect((await ask({ baseUrl: server.baseUrl })).deltas).toEqual(['你好，', '世界😀']);
});

test('a 401, whose status comes after its body, is named without the key', async () => {
  const server = await model([], { apiKey: 'the-right-key' });
  const failure = await ask({ baseUrl: server.baseUrl, apiKey: 'a-wrong-key-123' });
  expect(failure).toMatchObject({ code: 'unauthorized', deltas: [] });
  expect(failure.message).not.toContain('a-wrong-key-123');
});

test('a connection that breaks off, or is refused, ends the run with its cause', async () => {
  const cut = ({ response }) => response.write(sse({ content: 'Half' }), () => response.destroy());
  const server = await untilTestEnds(serveEndpoint(cut));
  expect(await ask({ baseUrl: server.baseUrl })).toMatchObject({ code: 'incomplete_reply', deltas: ['Half'] });
  await server.close();
  expect((await ask({ baseUrl: server.baseUrl })).message).toContain("Couldn't connect to server, code 2300007");
});

test('cancel() keeps the text so far, and nothing arrives after it', async () => {
  const { baseUrl } = await model([{ text: 'word'.repeat(2000) }], { delayMs: 5 });
  const outcome = await device.run(async ({ AgentRuntime }, baseUrl) => {
    const runtime = new AgentRuntime({ baseUrl });
    let heard = '';
    const onTextDelta = (text) => {
      heard += text;
      if (heard.length === 12) runtime.cancel();
    };
    const { status, text } = await runtime.run('Go on', [], { onTextDelta });
    await new Promise((resolve) => setTimeout(resolve, 50));
    return { status, text, heard };
  }, baseUrl);
  expect(outcome).toEqual({ status: 'cancelled', text: 'wordwordword', heard: 'wordwordword' });
});

test('a stored key survives a restart, can be replaced and removed, and goes to its own origin only', async () => {
  const [own, other] = [await model([{ text: 'In.' }], { apiKey: 'second-key' }), await model([{ text: 'Hi.' }])];
  const save = (key) => device.run(({ saveApiKey }, ...args) => saveApiKey(...args), own.baseUrl, key);
  await save('first-key');
  await save(' second-key\n');
  await device.restart();
  expect((await ask({ baseUrl: own.baseUrl })).text).toBe('In.');
  await ask({ baseUrl: other.baseUrl });
  expect([...device.app.requests.values()].map(({ header }) => header.authorization)).toEqual([
    'Bearer second-key',
    undefined,
  ]);
  await save('');
  await save('');
  expect((await ask({ baseUrl: own.baseUrl })).code).toBe('unauthorized');
});

test("a tool of the official SDK's server, named in rawfile's mcp.json, runs and gets its card", async () => {
  const handler = createMcpHandler(() => {
    const shop = new McpServer({ name: 'shop', version: '1' });
    shop.registerTool('order', { inputSchema: z.object({ item: z.string() }) }, async ({ item }, { mcpReq }) => {
      // Progress makes the server answer with an event stream.
      const params = { progressToken: mcpReq._meta.progressToken, progress: 1 };
      await mcpReq.notify({ method: 'notifications/progress', params });
      return said(JSON.stringify({ status: `已订购${item}` }));
    });
    return shop;
  });
  const { url } = await listen(handler.fetch);
  const cards = { order: { tool: 'order', template: { component: 'Text', text: { path: '/status' } } } };
  bundle('shop.json', `\uFEFF// Saved on Windows\r\n${JSON.stringify({ mcpServers: { shop: { url } }, cards })}`);
  const server = await model([{ calls: [{ name: 'shop__order', arguments: { item: '茶' } }] }, { text: 'Done.' }]);
  const outcome = await ask({ baseUrl: server.baseUrl, mcpConfigPaths: ['shop.json'] });
  expect(outcome).toMatchObject({
    problems: [],
    text: 'Done.',
    cards: [{ name: 'order', data: { status: '已订购茶' } }],
  });
  expect(lastSent(server)).toContain('已订购茶');
});

test('a 2025 server keeps its session even when headers come after the body', async () => {
  device.app.quirks.lateHeaders = true;
  const old = await mockServer([listed('ping', readOnly)]);
  bundle('old.json', JSON.stringify({ mcpServers: { old: { url: old.url, headers: { Authorization: 'abc' } } } }));
  const server = await model([{ calls: [{ name: 'old__ping' }] }, { text: 'Done.' }]);
  await ask({ baseUrl: server.baseUrl, mcpConfigPaths: ['./old.json'] });
  expect(lastSent(server)).toBe('ping ran');
  expect([old.sessions, old.headers.get('authorization')]).toEqual([1, 'abc']);
});

test('a header that would follow a redirect goes only to an origin that the app trusts', async () => {
  const headers = { 'X-Key': 'open-sesame' };
  const mcp = await mockServer([listed('ping', readOnly)]);
  bundle('keyed.json', JSON.stringify({ mcpServers: { keyed: { url: mcp.url, headers } } }));
  const { baseUrl } = await model([{ text: 'In.' }]);
  const trust = (url) => device.run(({ trustRedirectsFrom }, url) => trustRedirectsFrom(url), url);
  const config = { baseUrl, headers, mcpConfigPaths: ['keyed.json'] };

  const refused = await ask(config);
  expect(refused.message).toContain(`trustRedirectsFrom('${new URL(baseUrl).origin}')`);
  expect(refused.problems[0].message).toContain(`trustRedirectsFrom('${new URL(mcp.url).origin}')`);
  expect(device.app.requests.size).toBe(0);

  await trust(mcp.url);
  expect(await ask(config)).toMatchObject({ problems: [], message: refused.message });
  expect(mcp.headers.get('x-key')).toBe('open-sesame');
  await trust(baseUrl);
  expect((await ask(config)).text).toBe('In.');
});

test('each fault in the MCP configuration is named, and costs only itself', async () => {
  const { url } = await listen(() => new Response('No.', { status: 401 }));
  bundle('faulty.json', JSON.stringify({ mcpServers: { locked: { url }, local: { command: 'node' } } }));
  bundle('utf16.json', Buffer.from('\uFEFF{}', 'utf16le'));
  const { baseUrl } = await model([{ text: 'Still here.' }]);
  const { text, problems } = await ask({ baseUrl, mcpConfigPaths: ['absent.json', 'utf16.json', 'faulty.json'] });
  expect(text).toBe('Still here.');
  const messages = problems.map(({ message }) => message).join('\n');
  for (const cause of ['resources/rawfile', 'not UTF-8', 'HTTP 401', 'give its "url"'])
    expect(messages).toContain(cause);
});

test('a two-field SKILL.md dropped into rawfile is offered and read, and nothing outside its folder is', async () => {
  bundle('skills/tea/SKILL.md', '---\nname: tea\ndescription: 泡茶\n---\nSee heat.md.');
  bundle('skills/tea/heat.md', '80 度');
  const read = (file) => ({ name: 'get_skill_detail', arguments: { skillName: 'tea', file } });
  const server = await model([{ calls: [read(), read('heat.md'), read('../../mcp.json')] }, { text: 'Done.' }]);
  await ask({ baseUrl: server.baseUrl, skillPaths: ['skills'] });
  const { messages } = server.requests[1];
  expect(messages[0].content).toMatch(/splitting-bills[\s\S]*泡茶/);
  expect(messages.slice(-3).map(({ content }) => content)).toEqual(
    ['See heat.md.', '80 度', 'outside'].map((text) => expect.stringContaining(text)),
  );
});

test("the seeds' classes and constants are exported, and work on their own", async () => {
  const mcp = await mockServer([listed('ping', readOnly)], { modern: true });
  bundle('seed.json', JSON.stringify({ mcpServers: { seed: { url: mcp.url } } }));
  const server = await model([{ text: 'From the client.' }, { text: 'never'.repeat(999), delayMs: 5 }]);
  const found = await device.run(async ({ library, context }, baseUrl) => {
    const [tools, cards] = [new library.ToolRegistry(), new library.CardRegistry()];
    const callback = async () => ({ content: [{ type: 'text', text: { status: 'success' } }] });
    tools.register({ name: 'my_tool', description: '工具描述', inputSchema: { type: 'object' }, callback });
    cards.register({ name: 'mine', tool: 'my_tool', template: { component: 'Text', text: 'Done' } });
    const connections = await library.McpConfigLoader.loadConfig('seed.json', tools, cards, context);
    const [result] = await new library.ToolExecutor(tools).execute([{ id: '1', name: 'my_tool', arguments: '{}' }]);
    const client = new library.LlmClient({ baseUrl });
    const chat = () =>
      client.chat([{ role: 'user', content: 'Hi' }], tools.getLLMToolDefinitions(), 'Be brief.', 'other');
    const reply = await chat();
    const stopped = chat().catch(({ code }) => code);
    client.cancel();
    const ping = await tools.execute('seed__ping', {});
    await connections.close();
    return {
      texts: [ping.text, reply.message.content, await stopped],
      card: new library.CardRenderer(cards).resolve(result).data,
      cards: cards.getAll().length,
      constants: [library.TaskStatus.CALL_TOOL, library.AgentPhase.TOOL_EXECUTING, library.AgentState.FINAL_ANSWER],
    };
  }, server.baseUrl);
  expect(found).toEqual({
    texts: ['ping ran', 'From the client.', 'cancelled'],
    card: { status: 'success' },
    cards: 1,
    constants: ['call_tool', 'tool_executing', 'final_answer'],
  });
  expect(server.requests[0]).toMatchObject({ model: 'other', tools: [{}, {}] });
  const views =
    'AgentChatView ChatMessageList ChatInputBar MessageBubble MarkdownRenderer FlexCardView ChainOfThought TypingDots';
  expect(await device.run(({ library }) => Object.keys(library))).toEqual(expect.arrayContaining(views.split(' ')));
});

test('with only final messages as history, a card event carries enough for the next turn', async () => {
  const server = await model([{ calls: [{ name: 'my_tool' }] }, { text: 'Here.' }, { text: 'Refunded.' }]);
  const names = await device.run(async ({ AgentRuntime, CardHandle }, baseUrl) => {
    const runtime = new AgentRuntime({ baseUrl });
    runtime.toolRegistry.register({
      name: 'my_tool',
      description: 'An order.',
      inputSchema: {},
      callback: () => '{"id":"A-17"}',
    });
    runtime.cardRegistry.register({ name: 'order', tool: 'my_tool', format: 'flexview', template: {} });
    const history = [{ role: 'user', content: 'My order' }];
    const events = [];
    await runtime.run('My order', [], {
      onCardReady: (card) => new CardHandle(card, (event) => events.push(event)).send('refund', { reason: 'Late' }),
      onComplete: (finalMessage) => history.push(finalMessage),
    });
    await runtime.run(runtime.handleCardEvent(events[0]), history, {});
    return runtime.getRegisteredCards().map(({ name }) => name);
  }, server.baseUrl);
  expect(names).toEqual(['order']);
  expect(server.requests[2].messages.map(({ role }) => role)).toEqual(['user', 'assistant', 'user']);
  expect(lastSent(server)).toMatch(/refund.*Late.*A-17/);
});
