import { expect, test } from 'vitest';
import { call, expectValidHistory, loggingTool, setUp } from '../run/run.fixture.ts';

const step = (step_id, tool, value, depends_on = []) => ({
  step_id,
  type: 'tool_call',
  name: `Step ${step_id}`,
  tool,
  args: value && { value },
  depends_on,
});
const plan = (...steps) => call('submit_plan', { type: 'plan', plan_id: 'p', steps });
const planning = (script, config) => setUp([...script, { text: 'Done.' }], { planning: true, ...config });
const statuses = (turn) => turn().tasks.map(({ status }) => status);
const states = (events) => events.flatMap((event) => event.state ?? []);
const bad = call('write', { value: 'bad' });

test('a question takes one call and has no plan', async () => {
  const { run, turn, events } = planning([]);
  expect((await run()).modelCalls).toBe(1);
  expect(turn().parts).toEqual([{ type: 'text', text: 'Done.' }]);
  expect(states(events)).toEqual(['planning', 'final_answer', 'idle']);
});

test('a one-step edit takes two calls and shows as a one-task plan', async () => {
  const { run, turn, events } = planning([{ text: 'On it.', ...call('write', { value: 'a' }) }]);
  expect((await run()).modelCalls).toBe(2);
  expect(turn().tasks).toMatchObject([
    {
      tool: 'write',
      status: 'completed',
      rounds: [{ thought: 'On it.', action: { result: { text: 'write gave a' } } }],
    },
  ]);
  expect(turn().parts).toEqual([{ type: 'plan' }, { type: 'text', text: 'Done.' }]);
  expect(states(events)).toEqual(['planning', 'executing', 'final_answer', 'idle']);
});

test('steps with valid arguments run with no model call, and appear while the plan streams', async () => {
  const { run, log, turn, events, shown } = planning([plan(step(1, 'write', 'a'), step(2, 'write', 'b', [1]))]);
  expect((await run()).modelCalls).toBe(2);
  expect([log, statuses(turn)]).toEqual([
    ['write:a', 'write:b'],
    ['completed', 'completed'],
  ]);
  expect(shown(1)).toContain('<result tool="write" step="2">\nwrite gave b');
  const types = events.map(({ type }) => type);
  expect(types.indexOf('plan')).toBeLessThan(types.lastIndexOf('tool_call_delta'));
});

test('a step that lacks arguments or depends on a read, even indirectly, gets a round', async () => {
  const steps = [
    step(1, 'read', 'a'),
    step(2, 'write', 'guess', [1]),
    step(3, 'write', 'guess', [2]),
    step(4, 'write'),
  ];
  const { run, log, shown, events } = planning([
    plan(...steps),
    ...['b', 'c', 'd'].map((value) => call('write', { value })),
  ]);
  expectValidHistory((await run()).messages);
  expect(log).toEqual(['read:a', 'write:b', 'write:c', 'write:d']);
  expect(shown(1)).toMatch(/read gave a.*Now do step 2: Step 2$/s);
  const second = events.filter(({ type, taskId }) => type === 'task_status' && taskId === '1.2');
  expect(second.map(({ status }) => status)).toEqual(['reasoning', 'call_tool', 'observing', 'completed']);
});

test('independent reads run together, but not ahead of a write listed before them', async () => {
  const { run, events } = planning([
    plan(step(1, 'read', 'a'), step(2, 'read', 'b'), step(3, 'write', 'c'), step(4, 'read', 'd')),
  ]);
  await run();
  const marks = { tool_executing: '(', tool_call_end: ')' };
  expect(events.map(({ type }) => marks[type] ?? '').join('')).toBe('()(())()()');
});

test('the plan as a bare reply runs, and is not shown as text', async () => {
  const json = JSON.stringify({ type: 'plan', plan_id: 'p', steps: [step(1, 'write', 'a')] }, null, 2);
  const { run, log, turn } = planning([{ text: `\`\`\`json\n${json}\n\`\`\`` }]);
  await run();
  expect(log).toEqual(['write:a']);
  expect(turn().parts.flatMap((part) => part.text ?? [])).toEqual(['Done.']);

  const other = planning([{ text: '{"steps": 5}' }]);
  await other.run();
  expect(other.turn().parts).toEqual([{ type: 'text', text: '{"steps": 5}' }]);
});

test.each([
  [[step(1, 'nope', 'a')], 'The tools are: read, write, erase'],
  [[step(1, 'write', 'a', [2]), step(2, 'write', 'a', [1])], 'not an earlier step'],
  [[step(1, 'write', 'a'), step('1', 'write', 'a')], 'Two steps'],
  [Array.from({ length: 13 }, (_, index) => step(index, 'write', 'a')), '12 at most'],
])('a faulty plan is refused whole (%#)', async (steps, expected) => {
  const { run, log, shown, turn } = planning([plan(...steps)]);
  await run();
  expect(shown(1)).toContain(expected);
  expect([log, turn().tasks]).toEqual([[], []]);
});

test('only the first call of a reply runs', async () => {
  const calls = ['a', 'b'].map((value) => ({ name: 'write', arguments: { value } }));
  const { run, log, shown } = planning([{ calls }]);
  expectValidHistory((await run()).messages);
  expect(log).toEqual(['write:a']);
  expect(shown(1)).toContain('Not run: call one tool per reply');
});

test.each([
  [[], ['completed', 'failed']],
  [[call('write', { value: 'b' })], ['completed', 'completed']],
])('a write that was not run stays a task until the model makes it again', async (again, statuses) => {
  const calls = ['a', 'b'].map((value) => ({ name: 'write', arguments: { value } }));
  const { run, turn } = planning([{ calls }, ...again]);
  await run();
  expect(turn().tasks.map(({ status }) => status)).toEqual(statuses);
});

test('a second failure ends the task and its dependants, and the others still run', async () => {
  const steps = [
    step(1, 'write', 'bad'),
    step(2, 'write', 'b', [1]),
    step(3, 'write', 'c', [2]),
    step(4, 'write', 'd'),
  ];
  const { run, log, turn, shown } = planning([plan(...steps), bad]);
  await run();
  expect(log).toEqual(['write:bad', 'write:bad', 'write:d']);
  expect(statuses(turn)).toEqual(['failed', 'failed', 'failed', 'completed']);
  expect(turn().tasks[0]).toMatchObject({ error: expect.stringContaining('it was bad'), rounds: { length: 2 } });
  expect(shown(2)).toContain('Tell the user what was not done, and why.');
});

test('neither another tool nor a new plan resets the count, and nothing runs after the stop', async () => {
  const { run, log } = planning([
    bad,
    call('read', { value: 'a' }),
    plan(step(1, 'write', 'bad')),
    call('write', { value: 'z' }),
  ]);
  expect((await run()).text).toContain('write failed twice');
  expect(log).toEqual(['write:bad', 'read:a', 'write:bad']);
});

test('a success of the tool resets the count', async () => {
  const reads = ['bad', 'a', 'bad'].map((value) => call('read', { value }));
  const { run, turn } = planning([...reads, call('write', { value: 'a' })]);
  await run();
  expect(statuses(turn)).toEqual(['completed']);
});

test("a conflict with a person's edit does not count", async () => {
  let tries = 0;
  const callback = () => ({
    content: [],
    isError: ++tries < 4,
    _meta: { mortise: { conflict: tries < 4, changes: [] } },
  });
  const { run, turn } = planning(Array(4).fill(call('edit', { value: 'a' })), {
    tools: [loggingTool('edit', [], { callback })],
  });
  await run();
  expect(statuses(turn)).toEqual(['completed']);
});

test('a task is not shown as done because the model says so', async () => {
  for (const script of [[plan(step(1, 'write'))], [bad], [bad, call('read', { value: 'a' })]]) {
    const { run, turn } = planning(script);
    await run();
    expect(statuses(turn)).toEqual(['failed']);
  }
});

test('without the plan tool there are still tasks', async () => {
  const { run, model, turn } = planning([call('write', { value: 'a' })], { planning: { submitPlan: false } });
  await run();
  expect(model.requests[0]).toMatchObject({ systemPrompt: '', tools: { length: 3 } });
  expect(statuses(turn)).toEqual(['completed']);
});
