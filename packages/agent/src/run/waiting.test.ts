import { expect, test } from 'vitest';
import { askUser } from '../index.ts';
import { call, expectValidHistory, loggingTool, setUp } from './run.fixture.ts';

const throughStorage = (state) => JSON.parse(JSON.stringify(state));

test.each([
  [{}, 'completed'],
  [{ annotations: { destructiveHint: true } }, 'waiting'],
  [{ mcpServer: 'files' }, 'waiting'],
  [{ mcpServer: 'files', annotations: { readOnlyHint: true } }, 'completed'],
  [{ mcpServer: 'files', needsApproval: false }, 'completed'],
])('a tool marked %j leaves the run %s', async (marks, status) => {
  const log = [];
  const { run } = setUp([call('it', { value: 'a' }), { text: 'Done.' }], { tools: [loggingTool('it', log, marks)] });
  expect((await run()).status).toBe(status);
  expect(log).toHaveLength(status === 'waiting' ? 0 : 1);
});

test.each([
  [true, ['erase:a']],
  [false, []],
  ['yes', []],
])('onApproval answering %j', async (answer, expected) => {
  const { run, log } = setUp([call('erase', { value: 'a' }), { text: 'Done.' }]);
  const asked = [];
  await run({ onApproval: async ({ name, args }) => asked.push([name, args]) && answer });
  expect([asked, log]).toEqual([[['erase', { value: 'a' }]], expected]);
});

test('a batch pauses at each call that needs approval, and another runtime goes on without repeating any', async () => {
  const calls = [
    ['write', 'a'],
    ['erase', 'b'],
    ['erase', 'c'],
  ].map(([name, value]) => ({ name, arguments: { value } }));
  const first = setUp([{ calls }]);
  const paused = await first.run({ context: { page: 'p' } });
  expect(paused).toMatchObject({ status: 'waiting', waitingFor: { call: { args: { value: 'b' } } } });
  expect(first.turn().waitingFor).toEqual(paused.waitingFor);
  expectValidHistory(paused.messages);

  const second = setUp([{ text: 'Done.' }, { text: 'Next.' }]);
  const again = await second.runtime.resume(throughStorage(paused.state), true, { onEvent: first.onEvent });
  const done = await second.runtime.resume(throughStorage(again.state), false, { onEvent: first.onEvent });
  expect([first.log, second.log]).toEqual([['write:a'], ['erase:b']]);
  expect(done).toMatchObject({
    status: 'completed',
    modelCalls: 2,
    changes: [{ subject: 'write' }, { subject: 'erase' }],
  });
  expect(second.shown(0)).toMatch(/write gave a\nerase gave b\nNot run: the user declined/);
  expect(first.turn()).toMatchObject({ end: { status: 'completed' }, waitingFor: undefined, parts: { length: 4 } });

  // A caller who appended the messages of all three results has the turn once.
  await second.run({}, [...paused.messages, ...again.messages, ...done.messages]);
  expect(second.model.requests[1].messages.slice(0, -1)).toEqual(done.messages);
});

test('a planned step waits too, and the rest of the plan follows', async () => {
  const steps = ['erase', 'write'].map((tool, index) => ({ step_id: index, name: tool, tool, args: { value: 'a' } }));
  const paused = await setUp([call('submit_plan', { steps })], { planning: true }).run();
  const { runtime, log } = setUp([{ text: 'Done.' }], { planning: true });
  await runtime.resume(throughStorage(paused.state), true);
  expect(log).toEqual(['erase:a', 'write:a']);
});

test('the agent can ask a question, which is answered at once or later', async () => {
  const script = [call('ask_user', { question: 'Which colour?', options: ['red', 'blue'] }), { text: 'Done.' }];
  const now = setUp(script, { tools: [askUser] });
  await now.run({ onQuestion: ({ options }) => options[1] });
  expect(now.shown(1)).toContain('blue');

  const later = setUp(script, { tools: [askUser] });
  const { state, text } = await later.run();
  expect(text).toBe('Which colour?');
  await expect(later.runtime.resume(state, true)).rejects.toThrow('waits for a string');
  await expect(later.runtime.resume({}, 'x')).rejects.toThrow('not the `state`');
  await later.runtime.resume(throughStorage(state), 'green');
  expect(later.shown(1)).toContain('green');
});
