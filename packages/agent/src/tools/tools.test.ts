import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { AgentRuntime, ToolExecutor, ToolRegistry } from '../index.ts';
import { call, loggingTool, setUp } from '../run/run.fixture.ts';

function registryOf(...tools) {
  const registry = new ToolRegistry();
  for (const tool of tools) registry.register({ description: '', inputSchema: {}, callback: (args) => args, ...tool });
  return registry;
}

describe('schemas', () => {
  const shape = { city: z.string().describe('Where'), days: z.number().int().default(3), note: z.string().optional() };
  const json = Object.freeze({
    type: 'object',
    properties: { city: { type: 'string', description: 'Where' } },
    required: ['city'],
  });

  test.each([
    ['a zod object', z.object(shape), { city: 'Oslo', days: 3 }],
    ['a zod shape', shape, { city: 'Oslo', days: 3 }],
    ['a JSON Schema', json, { city: 'Oslo' }],
  ])('%s describes and validates', async (_, inputSchema, expected) => {
    const registry = registryOf({ name: 'weather', inputSchema });
    expect(registry.getLLMToolDefinitions()[0].function.parameters).toMatchObject(json);
    expect(JSON.parse((await registry.execute('weather', { city: 'Oslo' })).text)).toEqual(expected);
    expect(await registry.execute('weather', { city: 1 })).toMatchObject({
      isError: true,
      text: expect.stringContaining('\ncity: '),
    });
  });

  test('a tool that cannot be used is refused by name', () => {
    expect(() => registryOf({ name: 'when', inputSchema: { at: z.date() } })).toThrow('"when"');
    expect(() => registryOf({ name: 'lazy', callback: undefined })).toThrow('needs a name and a callback');
  });
});

test.each([
  [{ content: [{ type: 'text', text: { status: 'success', data: {} } }] }, '{"status":"success","data":{}}'],
  [{ content: [], structuredContent: { total: 3 } }, '{"total":3}'],
  [{ content: [{ type: 'image', mimeType: 'image/png', data: 'AAAA' }] }, '{"type":"image","mimeType":"image/png"}'],
  [{ content: 'plain data' }, '{"content":"plain data"}'],
  [42, '42'],
])('the output %j reaches the model as text', async (output, text) => {
  expect(await registryOf({ name: 'it', callback: async () => output }).execute('it', {})).toMatchObject({
    text,
    isError: false,
  });
});

test('awkward names are bent for providers, stay distinct, and come back as they were', async () => {
  const names = ['files.read', 'files/read', '3d', '查询', '天气', 'x'.repeat(70), 'x'.repeat(71), 'files_read'];
  const registry = registryOf(...names.map((name) => ({ name, callback: () => name })));
  for (const [index, definition] of registry.getLLMToolDefinitions().entries()) {
    expect(definition.function.name).toMatch(/^[A-Za-z][A-Za-z0-9_-]{0,63}$/);
    expect(await registry.execute(definition.function.name, {})).toMatchObject({
      name: names[index],
      text: names[index],
    });
    expect((await registry.execute(names[index], {})).text).toBe(names[index]);
  }
});

test('the executor runs a batch, and not what needs an approval that nobody gave', async () => {
  const registry = registryOf({ name: 'safe' }, { name: 'drop', annotations: { destructiveHint: true } });
  const results = await new ToolExecutor(registry).execute(
    ['safe', 'drop'].map((name) => ({ id: name, name, arguments: '' })),
  );
  expect(results).toMatchObject([
    { callId: 'safe', isError: false },
    { callId: 'drop', isError: true },
  ]);
});

describe('hooks', () => {
  const script = [call('write', { value: 'secret' }), { text: 'Done.' }];
  const fail = () => Promise.reject(new Error('oops'));

  test.each([
    [{ beforeTool: () => ({ args: { value: 'other' } }) }, ['write:other'], 'write gave other'],
    [{ beforeTool: () => ({ refuse: 'not today' }) }, [], 'Not run: not today'],
    [{ beforeTool: fail }, [], 'a hook failed: oops'],
    [{ afterTool: (_, { text }) => ({ text: text.replace('secret', '***') }) }, ['write:secret'], 'write gave ***'],
    [{ afterTool: fail }, ['write:secret'], 'result is withheld'],
  ])('%#', async (hooks, expected, told) => {
    const { run, log, shown } = setUp(script, hooks);
    expect((await run()).changes).toHaveLength(expected.length);
    expect(log).toEqual(expected);
    expect(shown(1)).toContain(told);
    expect(shown(1)).not.toContain('secret');
  });
});

test('a tool gets the context, and its progress reaches the chat', async () => {
  const callback = (_, { context, progress }) => {
    progress({ progress: 1, total: 2 });
    return context;
  };
  const { run, runtime, shown, turn } = setUp([call('it', { value: '' }), { text: 'Done.' }], {
    tools: [loggingTool('it', [], { callback })],
  });
  runtime.setContext({ user: 'u', page: 'old' });
  await run({ context: { page: 'new' } });
  expect(shown(1)).toContain('{"user":"u","page":"new"}');
  expect(turn().parts[0].activity.progress).toEqual({ progress: 1, total: 2 });
});

describe('the built-in tools', () => {
  const execute = (name, args) => new AgentRuntime().toolRegistry.execute(name, args);

  test.each([
    ['0.1 + 0.2', '0.3'],
    ['17% of 240', '40.8'],
    ['240 × 17%', '40.8'],
    ['7 % 2', '1'],
    ['-2^2', '-4'],
    ['2**3^2', '512'],
    ['2^100', '1267650600228229401496703205376'],
    ['9007199254740993 + 1', '9007199254740994'],
    ['（１＋２）＊３', '9'],
    ['round(1.005, 2)', '1.01'],
    ['max(1, sqrt(16), log(1000)) - 1e-2', '3.99'],
    ['sin(pi)', '0'],
    ['1/3', '≈ 0.333333333333333333333333333333'],
    ['1/3*3', '≈ 1'],
  ])('%s is %s', async (expression, text) => {
    expect(await execute('calculate', { expression })).toMatchObject({ text, isError: false });
  });

  test.each([
    '1/0',
    '1,000 + 1',
    '2 +',
    '9^9^9',
    'sqrt(-1)',
    'process.exit()',
    'constructor(1)',
    '200 + 10%',
    '10 % -3',
    'tan(pi/2)',
    '1 2',
  ])('%s is refused', async (expression) => expect((await execute('calculate', { expression })).isError).toBe(true));

  test('the time in a zone, and the device', async () => {
    const { text } = await execute('get_date_time', { timeZone: 'Asia/Shanghai' });
    const [, hour, instant] = /(\d\d):\d\d:\d\d GMT\+8 \(Asia\/Shanghai; (.*)\)/.exec(text);
    expect(Number(hour)).toBe((new Date(instant).getUTCHours() + 8) % 24);
    expect((await execute('get_date_time', { timeZone: 'Mars/Olympus' })).text).toContain('Invalid time zone');
    expect(JSON.parse((await execute('get_device_info', {})).text).architecture).toBe(process.arch);
  });
});
