import { ScriptedModel } from '@mortise/agent/testing';
import { describe, expect, test } from 'vitest';
import { builtinNodeTypes, nextTick } from '../index.ts';
import { call, EXPENSES, node, run, started } from '../workflows.fixture.ts';

const covered = new Set();
function describeType(type, tests) {
  covered.add(type);
  describe(type, tests);
}
const alone = (type, settings, input = undefined, options = {}) =>
  run(started(node('it', type, settings)), input, options);
const value = (id, values, next = undefined) => node(id, 'set', { values }, next);
const toolOf = (name, callback, annotations = {}) => ({
  name,
  description: name,
  inputSchema: { type: 'object', properties: { n: { type: 'number' } } },
  annotations,
  callback,
});

for (const [type, settings] of Object.entries({ manual: {}, page_event: { page: 'home' }, webhook: {} })) {
  describeType(type, () => {
    test('starts its own path, and gives the input', async () => {
      const nodes = [
        ...started(value('other', {})).nodes,
        node('on', type, settings, 'echo'),
        value('echo', { a: '{{on.a}}', b: '{{input.a}}' }),
      ];
      expect(await run({ nodes }, { a: 1 }, { trigger: 'on' })).toMatchObject({
        path: 'on echo',
        output: { a: 1, b: 1 },
      });
    });
  });
}

describeType('schedule', () => {
  test('gives the time of its tick', async () => {
    const nodes = [node('on', 'schedule', { cron: '0 9 * * *', timeZone: 'Asia/Shanghai' }, [])];
    expect((await run({ nodes }, {}, { now: 0 })).output).toEqual({ at: '1970-01-01T00:00:00.000Z' });
  });

  test('keeps to its zone when the clocks change', () => {
    const after = (time) => new Date(nextTick({ cron: '0 9 * * *', timeZone: 'Europe/Paris' }, Date.parse(time)));
    expect(after('2030-03-29T12:00Z')).toEqual(new Date('2030-03-30T08:00Z'));
    expect(after('2030-03-30T12:00Z')).toEqual(new Date('2030-03-31T07:00Z'));
  });
});

describeType('condition', () => {
  test('takes one path', async () => {
    expect((await run(EXPENSES, { amount: 500 })).path).toBe('start big save notify');
  });

  test('takes neither for what is not true or false', async () => {
    const workflow = started(node('it', 'condition', { if: '{{input.flag}}' }, { true: [], false: [] }));
    expect((await run(workflow, { flag: 'false' })).error.message).toBe('"if" must be true or false, not "false".');
    expect((await run(workflow, {})).error.message).toContain('{{input.flag}} is undefined');
  });
});

describeType('approval', () => {
  const ask = (decision) => run(EXPENSES, { amount: 5000 }, { answer: async (key) => key === 'run/ask' && decision });

  test('asks, and follows the answer', async () => {
    const { path, done } = await ask({ approved: true, by: 'boss' });
    expect(path).toBe('start big ask save notify');
    expect(done[0]).toEqual({ kind: 'approvals', key: 'run/ask', message: 'Pay 5000?' });
    expect((await ask({ approved: false })).path).toBe('start big ask');
    expect((await ask({ approved: 'no' })).path).toBe('start big ask');
  });

  test('fails if nobody answers', async () => {
    expect((await ask(undefined)).error).toEqual({ node: 'ask', message: 'Nobody answered before its timeout.' });
  });
});

describeType('switch', () => {
  test.each([
    [1, 'one'],
    ['constructor', 'rest'],
    ['error', 'rest'],
  ])('sends %j to %s', async (kind, expected) => {
    const it = node('it', 'switch', { value: '{{input.kind}}', cases: ['1'] }, { 1: 'one', default: 'rest' });
    expect((await run(started(it, value('one', {}), value('rest', {})), { kind })).path).toBe(`start it ${expected}`);
  });
});

describeType('set', () => {
  test('a lone expression keeps its type, and data is never read as an expression', async () => {
    const values = { n: '{{input.n}}', text: 'n={{input.n}} {{input.text}}', deep: [{ o: '{{ ({a: {b: 1}}) }}' }] };
    const { output } = await alone('set', { values }, { n: 2, text: '{{1 + 1}}' });
    expect(output).toEqual({ n: 2, text: 'n=2 {{1 + 1}}', deep: [{ o: { a: { b: 1 } } }] });
  });

  test('a missing value is not written into text as "undefined"', async () => {
    const { error } = await alone('set', { values: { text: 'Hi {{input.nmae}}' } }, { name: 'A' });
    expect(error.message).toContain('{{ input.nmae }} has no value');
  });
});

describeType('code', () => {
  test('sees the input and earlier nodes, and a skipped node as undefined', async () => {
    const code = 'const sum = input.list.reduce((a, b) => a + b); return [sum * rate.eur, skipped?.a ?? "none"]';
    const workflow = started(
      value('rate', { eur: 2 }, 'never'),
      node('never', 'condition', { if: false }, { true: 'skipped', false: 'it' }),
      value('skipped', { a: 1 }, 'it'),
      node('it', 'code', { code }),
    );
    expect((await run(workflow, { list: [1, 2] })).output).toEqual([6, 'none']);
  });

  test.each([
    ['throw new Error("no stock")', 'Error: no stock'],
    ['input.a = 1', 'The code returned nothing. End it with a return.'],
    ['return { mean: 0 / 0 }', 'RangeError: the result holds NaN'],
  ])('%s fails with its cause', async (code, message) => {
    expect((await alone('code', { code })).error).toEqual({ node: 'it', message });
  });
});

describeType('loop', () => {
  const over = (items, body, ...after) =>
    started(node('each', 'loop', { items }, { each: body.id, done: after[0]?.id ?? [] }), body, ...after);

  test('runs its body for each item, each with a key of its own', async () => {
    const workflow = over(
      '{{input}}',
      call('get', '{{each.index}}/{{each.item}}'),
      value('end', { n: '{{each.results.length}}' }),
    );
    const { done, output } = await run(workflow, ['a', 'b']);
    expect(done.map(({ key, url }) => `${key} ${url.join('')}`)).toEqual([
      'run/each[0]/get https://api.test/0/a',
      'run/each[1]/get https://api.test/1/b',
    ]);
    expect(output).toEqual({ n: 2 });
    expect((await run(workflow, [])).output).toEqual({ n: 0 });
  });

  test('stops at the pass that fails, and names it', async () => {
    const { error, done } = await run(over([{ id: 1 }, {}, { id: 3 }], call('get', '{{each.item.id}}')));
    expect([error.node, error.message, done.length]).toEqual([
      'each',
      expect.stringMatching(/^get failed: item 1: /),
      1,
    ]);
  });

  test('results too large to keep fail it only if they are read', async () => {
    const body = value('copy', { text: '{{input}}', index: '{{each.index}}' });
    const [items, text] = [Array(11).fill(0), 'x'.repeat(1e6)];
    expect((await run(over(items, body), text)).output).toEqual({ results: null });
    const { error } = await run(over(items, body, value('end', { all: '{{each.results}}' })), text);
    expect(error.message).toContain('Its results are over 10 MB');
  });
});

const forked = (left, right) =>
  started(
    node('fork', 'parallel', undefined, [left.id, right.id]),
    left,
    right,
    node('meet', 'join', undefined, 'end'),
    value('end', { both: ['{{left.status}}', '{{right.status}}'] }),
  );

describeType('parallel', () => {
  test('runs its branches at once', async () => {
    const waiting = [];
    const http = () =>
      new Promise((resolve) => {
        if (waiting.push(resolve) === 2) for (const go of waiting) go({ status: 200 });
      });
    const { output } = await run(
      forked(call('left', '', 'meet'), call('right', '', 'meet')),
      {},
      { effects: { http } },
    );
    expect(output).toEqual({ both: [200, 200] });
  });
});

describeType('join', () => {
  test('is not reached if a branch fails, though the other ends', async () => {
    const { path, error, done } = await run(forked(call('left', '{{input.no}}', 'meet'), call('right', '', 'meet')));
    expect([path.includes('meet'), error.node, done.length]).toEqual([false, 'fork', 1]);
  });
});

describeType('delay', () => {
  test('waits for seconds, or until a time with an offset', async () => {
    expect(await alone('delay', { seconds: 90 }, {}, { now: 0 })).toMatchObject({ now: 90_000 });
    expect(await alone('delay', { until: '1970-01-02T08:00:00+08:00' }, {}, { now: 0 })).toMatchObject({ now: 864e5 });
    expect((await alone('delay', { until: '{{input}}' }, '2030-01-01T09:00')).error.message).toContain(
      'with Z or an offset',
    );
  });
});

describeType('http', () => {
  test('fails from 400 up, unless that status is accepted', async () => {
    const effects = { http: async () => ({ status: 404, headers: {}, body: 'Gone' }) };
    const url = 'https://api.test/';
    expect((await alone('http', { url }, {}, { effects })).error.message).toBe('The server answered 404: Gone');
    expect((await alone('http', { url, accept: [404] }, {}, { effects })).output.status).toBe(404);
  });

  test.each(['', '.', '..', null])('%j cannot stand in the path, but can in the query', async (id) => {
    const send = (url) => alone('http', { url, method: 'DELETE' }, { id });
    expect(await send('https://api.test/users/{{input.id}}')).toMatchObject({ done: [], error: { node: 'it' } });
    expect((await send('https://api.test/users?id={{input.id}}')).done).toHaveLength(1);
  });
});

describeType('llm', () => {
  const schema = { type: 'object', properties: { urgent: { type: 'boolean' } }, required: ['urgent'] };
  const give = (urgent) => ({ calls: [{ name: 'give_answer', arguments: { urgent } }] });
  async function ask(settings, replies) {
    const model = new ScriptedModel(replies);
    const outcome = await alone('llm', { prompt: 'Rate {{input}}', ...settings }, 'this', { effects: { model } });
    return { ...outcome, requests: model.requests };
  }

  test('gives text', async () => {
    const { output, requests } = await ask({}, [{ text: 'Fine.' }]);
    expect([output, JSON.stringify(requests[0].messages)]).toEqual([
      { text: 'Fine.' },
      expect.stringContaining('Rate this'),
    ]);
  });

  test('gives data in one call, and has what does not fit mended', async () => {
    expect(await ask({ schema }, [give(true)])).toMatchObject({ output: { urgent: true }, requests: { length: 1 } });
    expect((await ask({ schema }, [{ text: 'Very.' }, give('very'), give(false)])).output).toEqual({ urgent: false });
    expect((await ask({ schema }, [{ text: 'Very.' }, { text: 'No.' }])).error.message).toContain('fits the schema');
  });
});

describeType('agent', () => {
  async function work(listed, replies) {
    const called = [];
    const noting = (name, annotations = {}) => toolOf(name, () => String(called.push(name)), annotations);
    const tools = async () => [noting('look'), noting('other'), noting('wipe', { destructiveHint: true })];
    const model = new ScriptedModel([...replies.map((name) => ({ calls: [{ name }] })), { text: 'Done.' }]);
    const outcome = await alone('agent', { prompt: 'Go', tools: listed }, {}, { effects: { model, tools } });
    return { ...outcome, called, offered: model.requests[0].tools.map((tool) => tool.function.name) };
  }

  test('has only the tools listed on it', async () => {
    const expected = { offered: ['look'], called: ['look'], output: { text: 'Done.' } };
    expect(await work(['look'], ['other', 'look'])).toMatchObject(expected);
  });

  test('cannot approve its own calls', async () => {
    const error = { message: expect.stringContaining('wipe needs a person') };
    expect(await work(['wipe'], ['wipe'])).toMatchObject({ called: [], error });
  });
});

describeType('tool', () => {
  const double = ({ n }) => ({ content: [{ type: 'text', text: 'ok' }], structuredContent: { n: n * 2 } });
  const effects = { tools: async () => [toolOf('double', double, { destructiveHint: true })] };

  test('gives the text and the data, and checks the arguments', async () => {
    const use = (n) => alone('tool', { tool: 'double', args: { n: '{{input.n}}' } }, { n }, { effects });
    expect((await use(2)).output).toEqual({ text: 'ok', data: { n: 4 } });
    expect((await use('two')).error.message).toContain('number');
  });
});

describeType('table_read', () => {
  const settings = { table: 'people', where: { name: '{{input.name}}' }, min: { age: 18 } };

  async function read(total, more = {}) {
    const asked = [];
    async function tables(request) {
      asked.push(request);
      const length = Math.min(request.limit, total - request.offset);
      return { total, rows: Array.from({ length }, (_, n) => request.offset + n) };
    }
    return { asked, ...(await alone('table_read', { ...settings, ...more }, { name: 'A' }, { effects: { tables } })) };
  }

  test('asks for the rows that match', async () => {
    expect((await read(0)).asked).toMatchObject([
      { verb: 'list', table: 'people', where: { name: 'A', age: { min: 18 } } },
    ]);
  });

  test('leaves no row out unless it has a limit', async () => {
    expect((await read(2500)).output.rows).toEqual([...Array(2500).keys()]);
    expect((await read(2500, { offset: 5, limit: 2 })).output).toEqual({ rows: [5, 6], total: 2500 });
    expect((await read(200_000)).error.message).toBe('200000 rows match. Filter them, or set a limit.');
  });

  test.each([{}, { name: { min: '' } }])('%j cannot widen the filter', async (input) => {
    expect(await alone('table_read', settings, input)).toMatchObject({ done: [], error: { node: 'it' } });
  });
});

describeType('table_write', () => {
  test('leaves a field with no value as it is', async () => {
    const settings = { table: 't', action: 'update', id: '{{input.id}}', values: { a: null, b: '{{input.b}}' } };
    const { done, output } = await alone('table_write', settings, { id: 7 });
    expect(done).toStrictEqual([
      { kind: 'tables', key: 'run/it', table: 't', verb: 'update', id: '7', values: { a: null } },
    ]);
    expect(output).toEqual({ id: 'r1' });
  });
});

describeType('sub_workflow', () => {
  test("gives the other's response, which does not answer this run's caller", async () => {
    const others = { twice: started(node('reply', 'respond', { body: '{{input.n * 2}}' }, 'get'), call('get', '')) };
    const { output, response, done } = await alone(
      'sub_workflow',
      { workflow: 'twice', input: { n: 4 } },
      {},
      { others },
    );
    expect([output, response, done.map(({ key }) => key)]).toEqual([8, undefined, ['run/it/get']]);
  });
});

describeType('respond', () => {
  test('answers once, and the run goes on', async () => {
    const workflow = started(node('a', 'respond', { body: 1, status: 201 }, 'b'), node('b', 'respond', { body: 2 }));
    const response = { status: 201, body: 1 };
    expect(await run(workflow)).toMatchObject({ response, done: [response], path: 'start a b' });
  });
});

test('every type has its tests above', () => {
  expect(covered).toEqual(new Set(builtinNodeTypes.map(({ type }) => type)));
});
