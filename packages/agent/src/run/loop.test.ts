import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { AgentError, AgentRuntime } from '../index.ts';
import { ScriptedModel } from '../testing/index.ts';
import { call, expectValidHistory, loggingTool, setUp } from './run.fixture.ts';

const batch = (...calls) => ({ calls: calls.map(([name, value]) => ({ name, arguments: { value } })) });
const never = () => new Promise(() => {});

describe('a run', () => {
  test('streams, calls a tool and answers, through every callback', async () => {
    const { run, shown } = setUp([
      { reasoning: 'Hmm, well.', ...call('read', { value: 'abcdef' }) },
      { text: 'All done.' },
    ]);
    const seen = { text: '', reasoning: '', partial: [], order: [] };
    const result = await run({
      onTextDelta: (text) => (seen.text += text),
      onReasoningDelta: (text) => (seen.reasoning += text),
      onToolCallStart: ({ name }) => seen.order.push(`start ${name}`),
      onToolCallDelta: (_, { args }) => seen.partial.push(args.value),
      onToolCallEnd: ({ result, args }) => seen.order.push(`end ${args.value} ${result.text}`),
      onComplete: ({ content }) => seen.order.push(content),
    });
    expect(result).toMatchObject({ status: 'completed', text: 'All done.', modelCalls: 2, changes: [] });
    expect(seen).toEqual({
      text: 'All done.',
      reasoning: 'Hmm, well.',
      partial: [undefined, undefined, 'ab', 'abcdef', 'abcdef'],
      order: ['start read', 'end abcdef read gave abcdef', 'All done.'],
    });
    expect(shown(1)).toContain('read gave abcdef');
  });

  test('has message events that are its history, and a final message that is valid alone', async () => {
    const { run, events } = setUp([call('write', { value: 'a' }), { text: 'Done.' }]);
    const finals = [];
    const { messages, changes } = await run({ onComplete: (message) => finals.push(message) });
    expect(events.flatMap((event) => event.message ?? [])).toEqual(messages);
    expect(changes).toEqual([{ action: 'ran', subject: 'write' }]);
    expectValidHistory([messages[0], ...finals]);
  });

  test('runs the reads of a batch together and its writes in order', async () => {
    const order = [];
    const timed = (name, annotations) =>
      loggingTool(name, [], {
        annotations,
        async callback({ value }) {
          order.push(`+${value}`);
          await sleep(5);
          order.push(`-${value}`);
          return value;
        },
      });
    const script = [batch(['get', 'a'], ['get', 'b'], ['put', 'c'], ['put', 'd']), { text: 'Done.' }];
    const { run } = setUp(script, { tools: [timed('get', { readOnlyHint: true }), timed('put')] });
    expectValidHistory((await run()).messages);
    expect(order.join(' ')).toBe('+a +b -a -b +c -c +d -d');
  });

  test('keeps its tools and prompt the same when a tool is registered meanwhile', async () => {
    const { run, runtime, model } = setUp([call('read', { value: 'a' }), { text: 'One.' }, { text: 'Two.' }]);
    await run({ onToolCallEnd: () => runtime.toolRegistry.register(loggingTool('late', [])) });
    await run();
    expect(model.requests.map(({ tools }) => tools.length)).toEqual([3, 3, 4]);
  });

  test('opens with a real read, which the first call sees and a later write is told of', async () => {
    const read = { document: 'd', revision: 1, run: 'r', shown: ['x'] };
    const seen = [];
    const outline = {
      name: 'outline',
      description: '',
      inputSchema: {},
      annotations: { readOnlyHint: true },
      callback: (_, { opening }) => ({
        content: [{ type: 'text', text: `${opening} </result>` }],
        _meta: { mortise: { reads: [read] } },
      }),
    };
    const edit = {
      name: 'edit',
      description: '',
      inputSchema: {},
      callback: (_, { reads }) => `${seen.push(reads.length)}`,
    };
    const script = [{ calls: [{ name: 'outline' }, { name: 'edit' }] }, call('edit'), { text: 'Done.' }];
    const { run, shown, turn } = setUp(script, { tools: [outline, edit], openWith: ['outline'] });
    await run();
    expect(shown(0)).toBe('Go\n<result tool="outline">\ntrue <\\/result>\n</result>');
    expect(turn().parts[0]).toMatchObject({ by: 'runtime', activity: { name: 'outline' } });
    // The read in the first edit's own batch came after its arguments were written.
    expect(seen).toEqual([1, 2]);
  });

  test.each([
    ['an unknown tool', call('nope'), 'The tools are: read, write, erase'],
    ['broken JSON', call('write', '{"value": '), 'could not be read'],
    ['a wrong type', call('write', { value: 5 }), 'value: Instance type "number" is invalid'],
    ['arguments cut by the output limit', { ...call('write', { value: 'a' }), truncated: true }, 'output limit'],
  ])('tells the model of %s, and runs nothing', async (_, reply, expected) => {
    const { run, log, shown } = setUp([reply, { text: 'Sorry.' }]);
    const { messages, changes } = await run();
    expect(shown(1)).toContain(expected);
    expect([log, changes]).toEqual([[], []]);
    expectValidHistory(messages);
  });

  test('says when the answer was cut short, and fails on an empty one', async () => {
    expect(await setUp([{ text: 'Half', truncated: true }]).run()).toMatchObject({ truncated: true });
    await expect(setUp([{}]).run()).rejects.toMatchObject({ code: 'incomplete_reply' });
  });

  test('stops at the iteration limit with valid history', async () => {
    const { run, model } = setUp(Array(9).fill(call('read', { value: 'a' })), { maxIterations: 3 });
    const error = await run().catch((thrown) => thrown);
    expect([error.code, model.requests.length]).toEqual(['iteration_limit', 3]);
    expectValidHistory(error.messages);
  });

  test('stops calling tools after one fails in two replies, but not for two failures in one', async () => {
    const bad = call('write', { value: 'bad' });
    const { run, log, shown } = setUp([batch(['write', 'bad'], ['write', 'bad']), bad, bad]);
    const { text, messages } = await run();
    expect(log).toHaveLength(3);
    expect(shown(1)).not.toContain('Call no more tools');
    expect(shown(2)).toContain('Call no more tools');
    expect(text).toBe('Stopped: write failed twice. write failed: it was bad');
    expectValidHistory(messages);
  });
});

describe('faults', () => {
  test('a tool that never returns times out and is told so', async () => {
    const signals = [];
    const hang = loggingTool('hang', [], {
      timeoutMs: 10,
      callback: (_, context) => never(signals.push(context.signal)),
    });
    const { run, shown } = setUp([call('hang', { value: 'a' }), { text: 'Sorry.' }], { tools: [hang] });
    expect((await run()).changes).toHaveLength(1);
    expect(shown(1)).toContain('did not finish in 0.01 s. It may have taken effect.');
    expect(signals[0].aborted).toBe(true);
  });

  test.each([
    ['model', { model: { reply: never } }],
    ['tool', { tools: [loggingTool('erase', [], { callback: never })] }],
    ['hook', { beforeTool: never }],
    ['approver', {}],
  ])('a cancel gets past a %s that never returns', async (_, config) => {
    const { run } = setUp([call('erase', { value: 'a' })], config);
    const { status, messages } = await run({ signal: AbortSignal.timeout(50), onApproval: never });
    expect(status).toBe('cancelled');
    expectValidHistory(messages);
  });

  test('a signal stops one run and cancel() stops all', async () => {
    const long = { text: 'word '.repeat(500) };
    const runtime = new AgentRuntime({ model: new ScriptedModel([long, long, long], { delayMs: 5 }) });
    let heard = 0;
    const others = [runtime.run('b', [], { onTextDelta: () => heard++ }), runtime.run('c')];
    const first = await runtime.run('a', [], { signal: AbortSignal.timeout(40) });
    const heardBefore = heard;
    await expect.poll(() => heard).toBeGreaterThan(heardBefore);
    runtime.destroy();
    expect([first, ...(await Promise.all(others))].map(({ status }) => status)).toEqual(Array(3).fill('cancelled'));
    await expect(runtime.run('d')).rejects.toThrow('destroyed');
  });

  test('a callback that rejects fails the run', async () => {
    const { run } = setUp([call('read', { value: 'a' }), { text: 'Done.' }]);
    const onToolCallStart = () => Promise.reject(new Error('oops'));
    await expect(run({ onToolCallStart })).rejects.toMatchObject({ code: 'callback_failed' });
  });

  test('whatever the script, a cancel or a failure at any event leaves valid history and one last event', async () => {
    const value = fc.constantFrom({ value: 'a' }, { value: 'bad' }, {}, '{"va');
    const step = fc.record({
      tool: fc.constantFrom('read', 'write', 'erase'),
      args: fc.constantFrom({ value: 'a' }, undefined),
    });
    const oneCall = fc.oneof(
      fc.record({ name: fc.constantFrom('read', 'write', 'erase', 'nope'), arguments: value }),
      fc.array(step, { maxLength: 3 }).map((steps) => ({
        name: 'submit_plan',
        arguments: { steps: steps.map((rest, index) => ({ step_id: index, name: 's', ...rest })) },
      })),
    );
    const reply = fc.record(
      {
        text: fc.constant('Hi.'),
        calls: fc.array(oneCall, { maxLength: 3 }),
        truncated: fc.boolean(),
        error: fc.constant(new Error('cut')),
      },
      { requiredKeys: ['calls'] },
    );
    const scripts = fc
      .array(reply, { minLength: 1, maxLength: 4 })
      .map((replies) =>
        replies.map((entry, index) => (index < replies.length - 1 ? { ...entry, error: undefined } : entry)),
      );

    async function interrupt(script, planning, approve, at, how) {
      const { run, events } = setUp([...script, { text: 'End.' }], { planning });
      const controller = new AbortController();
      const onEvent = (event) => {
        if (events.push(event) !== at) return;
        if (how === 'throw') throw new Error('oops');
        controller.abort();
      };
      const outcome = await run({ onEvent, signal: controller.signal, onApproval: approve && (() => true) }).catch(
        (error) => {
          expect(error).toBeInstanceOf(AgentError);
          return error;
        },
      );
      expectValidHistory(outcome.messages);
      expect(events.findIndex(({ type }) => type === 'run_end')).toBe(events.length - 1);
      const count = (type) => events.filter((event) => event.type === type).length;
      if (events.at(-1).status !== 'waiting') expect(count('tool_call_end')).toBe(count('tool_call_start'));
      return events.length;
    }

    const property = fc.asyncProperty(scripts, fc.boolean(), fc.constantFrom(true, undefined), async (...settings) => {
      const total = await interrupt(...settings, 0);
      for (let at = 1; at <= total; at++) for (const how of ['cancel', 'throw']) await interrupt(...settings, at, how);
    });
    await fc.assert(property, { seed: 7, numRuns: 60 });
  });
});

describe('history from the caller', () => {
  test('is repaired: missing, stray and misplaced results, broken arguments and empty replies', async () => {
    const toolCalls = ['a', 'b'].map((id) => ({ id, name: 'read', arguments: id === 'a' ? '{"x' : '{}' }));
    const history = [
      { role: 'user', content: 'First' },
      { role: 'tool', toolCallId: 'stray', name: 'read', content: 'stray' },
      { role: 'assistant', content: '' },
      { role: 'assistant', content: null, toolCalls },
      { role: 'user', content: 'Second' },
      { role: 'tool', toolCallId: 'b', name: 'read', content: 'late result' },
    ];
    const before = structuredClone(history);
    const { run, model, shown } = setUp([{ text: 'Fine.' }]);
    await run({}, history);
    expectValidHistory(model.requests[0].messages);
    expect(shown(0)).toMatch(/interrupted.*late result.*Second/s);
    expect(history).toEqual(before);
  });

  test('in another shape is refused, not half read', async () => {
    const history = [{ role: 'assistant', content: '', tool_calls: [] }];
    await expect(setUp([]).run({}, history)).rejects.toThrow('history[0]');
  });
});
