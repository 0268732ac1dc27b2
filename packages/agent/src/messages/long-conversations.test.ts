import { expect, test } from 'vitest';
import { AgentError } from '../index.ts';
import { call, expectValidHistory, loggingTool, setUp } from '../run/run.fixture.ts';

const filler = (label, length) => `${label} `.padEnd(length, 'lorem ipsum ');
const bulky = (name, length, report) =>
  loggingTool(name, [], {
    annotations: { readOnlyHint: true },
    callback: ({ value }) => ({
      content: [{ type: 'text', text: `${filler(value, length)} end of ${value}` }],
      _meta: { mortise: report },
    }),
  });

test('an oversized result is cut, and the rest can be read, in a later turn too', async () => {
  const whole = Array.from({ length: 3000 }, (_, index) => `${index}😀`).join('');
  const parts = [];
  const readOn = ({ messages }) => {
    const last = messages.findLast(({ role }) => role === 'tool').content;
    const [, part, next] = /^(.*?)(?:\n\[Cut.* with (.*)\.\])?$/s.exec(last);
    parts.push(part);
    return next ? call('read_tool_result', next) : { text: 'Read.' };
  };
  const script = [call('dump', { value: 'a' }), { text: 'It is long.' }, ...Array(9).fill(readOn)];
  const { run } = setUp(script, { contextTokens: 8000, tools: [loggingTool('dump', [], { callback: () => whole })] });
  const first = await run();
  await run({}, JSON.parse(JSON.stringify(first.messages)));
  expect(parts.length).toBeGreaterThan(2);
  expect(parts.every((part) => part.isWellFormed())).toBe(true);
  expect(parts.join('')).toBe(whole);
});

test('a long conversation stays in its window, keeps its skills, and mostly keeps its prefix', async () => {
  const turns = 40;
  const script = Array.from({ length: turns }, (_, index) => [
    call(index === 2 ? 'skill' : 'fetch', { value: `v${index}` }),
    { text: filler(`answer ${index}`, 300) },
  ]).flat();
  const tools = [bulky('fetch', 1500), bulky('skill', 1500, { keep: true })];
  const { runtime, model, shown } = setUp(script, { contextTokens: 6000, tools });
  const history = [];
  for (let index = 0; index < turns; index++)
    history.push(...(await runtime.run(`request ${index}`, history)).messages);

  const requests = model.requests.map(({ messages }) => JSON.stringify(messages.map(({ content }) => content)));
  for (const { messages } of model.requests) expectValidHistory(messages);
  expect(Math.max(...requests.map((text) => text.length))).toBeLessThan(6000 * 3);
  expect(shown(-1)).toMatch(/^request 0\n.*end of v2\n.*answer 38.*request 39.*end of v39$/s);
  expect(history.filter(({ content }) => content.includes('end of v'))).toHaveLength(turns);
  const broken = requests.filter((text, index) => index > 0 && !text.startsWith(requests[index - 1].slice(0, -1)));
  expect(broken.length).toBeLessThan(requests.length / 4);
});

test('within one long turn the request, the plan and the newest result stay, and dropped reads no longer count', async () => {
  const steps = Array.from({ length: 8 }, (_, index) => ({
    step_id: index,
    name: `Look at part ${index}`,
    tool: 'fetch',
  }));
  const reads = [{ document: 'd', revision: 0, run: 'r', shown: [] }];
  const count = loggingTool('count', [], { callback: (_, context) => `${context.reads.length} reads` });
  const script = [
    call('submit_plan', { steps }),
    ...steps.map((_, index) => call('fetch', { value: `v${index}` })),
    call('count', { value: '' }),
    { text: 'Done.' },
  ];
  const { run, model, shown } = setUp(script, {
    planning: true,
    contextTokens: 5000,
    tools: [bulky('fetch', 2500, { reads }), count],
  });
  await run();
  expect(shown(-2)).toMatch(/^Go\n.*end of v7/s);
  expect(shown(-2)).not.toContain('end of v0');
  expect(JSON.parse(model.requests.at(-1).messages[1].toolCalls[0].arguments)).toEqual({ steps });
  expect(shown(-1)).toContain(`${shown(-2).match(/end of v/g).length} reads`);
});

test('when the provider says the window is smaller, the run compacts and goes on', async () => {
  const tooLong = { error: new AgentError('context_too_long', 'Too long.') };
  const history = Array.from({ length: 20 }, (_, index) => ({
    role: index % 2 ? 'assistant' : 'user',
    content: filler(index, 1000),
  }));
  const { run, shown } = setUp([tooLong, { text: 'Fine.' }]);
  expect((await run({}, history)).text).toBe('Fine.');
  expect(shown(1).length).toBeLessThan(shown(0).length * 0.7);
  await expect(setUp([tooLong, tooLong]).run()).rejects.toMatchObject({ code: 'context_too_long' });
});

test('a window that the provider names holds for later runs', async () => {
  const tooLong = { error: new AgentError('context_too_long', 'The maximum context length is 4096 tokens.') };
  const history = Array.from({ length: 200 }, (_, index) => ({
    role: index % 2 ? 'assistant' : 'user',
    content: filler(index, 1000),
  }));
  const { run, shown } = setUp([tooLong, { text: 'Fine.' }, { text: 'Fine.' }]);
  await run({}, history);
  expect((await run({}, history)).modelCalls).toBe(1);
  for (const request of [1, 2]) expect(shown(request).length).toBeLessThan(4096 * 3);
});
