import { expect, test } from 'vitest';
import { serveInProcess } from '../../api/client.fixture.ts';
import { LOG_TABLE, node, save, until, workflowClient } from './workflows.fixture.ts';

async function serve(options = {}) {
  const server = await serveInProcess(options);
  const flows = workflowClient(server);
  await flows.ok('POST', '/tables/edits', { ops: [LOG_TABLE] });
  return { ...server, ...flows };
}

const manual = (next) => node('start', 'manual', {}, next);
const codeOf = ({ status, body }) => `${status} ${body?.error?.code}`;
const statuses = (run) => run.nodes.map(({ key, status }) => `${key.slice(run.id.length + 1)} ${status}`);

test('a half-built draft is saved, followed and undone, but not activated', async () => {
  const { call, ok, draft, follow } = await serve();
  const flow = await draft('Expenses', manual([]));
  const stream = await follow(flow.id, '', 'workflows');
  const ops = [{ op: 'add', ...node('big', 'condition', { if: '{{input.amount > 1}}' }), after: 'start' }];
  const { problems } = await ok('POST', `${flow.route}/edits`, { ops, turn: 'hand-1' });
  expect(problems.map(({ code }) => code)).toContain('unwired_port');
  expect(codeOf(await call('PUT', `${flow.route}/activation`, { revision: 2 }))).toBe('422 edit_refused');
  expect(codeOf(await call('POST', `${flow.route}/runs`, {}))).toBe('409 not_active');

  await ok('POST', `${flow.route}/undo`, { turn: 'hand-1' });
  expect((await ok('GET', '/workflows/Expenses')).workflow.nodes.map(({ id }) => id)).toEqual(['start']);
  expect(codeOf(await call('POST', `${flow.route}/undo`, { turn: 'hand-2' }))).toBe('404 not_found');
  await stream.until(() => stream.dataOf('commit').length === 3);
  expect(stream.dataOf('commit').map(({ revision }) => revision)).toEqual([1, 2, 3]);

  expect(codeOf(await call('PUT', `${flow.route}/activation`, { revision: 1 }))).toBe('409 changed_meanwhile');
  await flow.activate();
  await stream.until(() => stream.dataOf('workflow')[0]?.activeRevision === 3);
  expect(codeOf(await call('POST', '/workflows', { name: 'Expenses' }))).toBe('409 name_taken');
  expect(codeOf(await call('DELETE', flow.route))).toBe('409 would_discard');
  await ok('DELETE', `${flow.route}/activation`);
  await ok('DELETE', flow.route);
  await stream.closed;
  expect(codeOf(await call('GET', `/conversations/${flow.conversationId}`))).toBe('404 not_found');
});

test('a run keeps its version, sub-workflow included, through edits, an approval and a restart', async () => {
  const first = await serve();
  const inner = await first.draft('Inner', manual('note'), save('note', { what: 'old' }));
  const outer = await first.active(
    'Outer',
    manual('ask'),
    node('ask', 'approval', { message: 'Pay {{input.amount}}?' }, { approved: 'inner', rejected: [] }),
    node('inner', 'sub_workflow', { workflow: 'Inner' }),
  );
  const stream = await first.follow(outer.id, '', 'workflows');
  await inner.edit({ op: 'set', id: 'note', settings: { values: { what: 'new' } } });
  const runId = await outer.start({ amount: 5000 });
  expect(statuses(await first.reached(runId, 'waiting'))).toEqual(['start completed', 'ask waiting']);
  await stream.until(() => stream.dataOf('run').some(({ nodes }) => nodes.ask === 'waiting'));
  await outer.activate();
  await first.stop();

  const server = await serveInProcess({ folder: first.folder });
  const { ok, inbox, reached, logged } = workflowClient(server);
  const [asked] = await inbox(1);
  expect(asked).toMatchObject({ workflowName: 'Outer', runId, node: 'ask', message: 'Pay 5000?' });
  await ok('POST', `/approvals/${asked.id}`, { approved: true, comment: 'Fine' });
  expect(codeOf(await server.call('POST', `/approvals/${asked.id}`, { approved: false }))).toBe('409 not_waiting');
  const { nodes } = await reached(runId, 'completed');
  expect(nodes[1]).toMatchObject({ input: { message: 'Pay 5000?' }, output: { comment: 'Fine' }, port: 'approved' });
  expect(await logged()).toEqual(['old']);
});

test('a retry repeats only the node that ended the run, and not one whose failure was caught', async () => {
  const calls = [];
  let isBroken = true;
  const callback = ({ item }) => {
    calls.push(item);
    if (item === 'caught' || (item === 'b' && isBroken)) throw new Error('It is down.');
    return 'Sent.';
  };
  const { call, ok, active, reached, logged } = await serve({
    tools: [{ name: 'send', description: '', inputSchema: {}, callback }],
  });
  const flow = await active(
    'Send',
    manual('first'),
    node('first', 'tool', { tool: 'send', args: { item: 'caught' } }, { out: [], error: 'each' }),
    node('each', 'loop', { items: ['a', 'b', 'c'] }, { each: 'note', done: [] }),
    save('note', { what: '{{each.item}}' }, 'send'),
    node('send', 'tool', { tool: 'send', args: { item: '{{each.item}}' } }),
  );
  const runId = await flow.start();
  const failed = await reached(runId, 'failed');
  expect(failed.error).toMatchObject({ node: 'each', message: expect.stringContaining('It is down.') });
  expect(statuses(failed)).toContain('each[1]/send failed');

  isBroken = false;
  await ok('POST', `/workflow-runs/${runId}/retry`);
  const done = await reached(runId, 'completed');
  expect(statuses(done).filter((line) => line.endsWith('failed'))).toEqual(['first failed']);
  expect(calls).toEqual(['caught', 'a', 'b', 'b', 'c']);
  expect(await logged()).toEqual(['a', 'b', 'c']);
  expect(codeOf(await call('POST', `/workflow-runs/${runId}/retry`))).toBe('409 not_failed');
});

test('cancelling stops an effect under way and withdraws an approval, and one that times out leaves the inbox', async () => {
  let held: AbortSignal;
  const callback = (_args, { signal }) => new Promise(() => (held = signal));
  const { ok, active, reached, inbox, logged } = await serve({
    tools: [{ name: 'hang', description: '', inputSchema: {}, callback }],
  });
  const flow = await active(
    'Both',
    manual('fork'),
    node('fork', 'parallel', {}, ['hang', 'ask']),
    node('hang', 'tool', { tool: 'hang' }, 'note'),
    save('note', { what: 'too late' }),
    node('ask', 'approval', { message: 'Go?' }, { approved: [], rejected: [] }),
  );
  const runId = await flow.start();
  await Promise.all([inbox(1), until(() => held)]);
  expect(await ok('POST', `/workflow-runs/${runId}/cancel`)).toMatchObject({ status: 'cancelled' });
  await Promise.all([inbox(0), until(() => held.aborted)]);

  await flow.edit(
    { op: 'set', id: 'fork', next: ['ask'] },
    { op: 'set', id: 'ask', timeout: 1 },
    ...['hang', 'note'].map((id) => ({ op: 'remove', id })),
  );
  await flow.activate();
  expect((await reached(await flow.start(), 'failed')).error.message).toContain('Nobody answered');
  await inbox(0);
  expect(await logged()).toEqual([]);
});

test('a webhook needs only its address, is answered by the respond node, and runs once for one key', async () => {
  const { origin, ok, active, reached, logged } = await serve();
  const flow = await active(
    'Hook',
    node('hook', 'webhook', {}, 'note'),
    save('note', { what: '{{input.body.what}}' }, 'reply'),
    node('reply', 'respond', { status: 201, body: { id: '{{note.id}}' } }),
  );
  const send = async (path, body, headers = {}) => {
    const response = await fetch(origin + path, {
      method: 'POST',
      body,
      headers: { 'content-type': 'application/json', ...headers },
    });
    return { status: response.status, body: await response.json() };
  };
  const path = `${flow.hookPath}/hook`;
  const keyed = () => send(path, '{"what":"once"}', { 'idempotency-key': 'k', authorization: 'Bearer theirs' });
  expect([...(await Promise.all([keyed(), keyed()])), await keyed()]).toEqual(
    Array(3).fill({ status: 201, body: { id: '1' } }),
  );
  const { runs } = await ok('GET', `${flow.route}/runs`);
  expect(runs).toMatchObject([{ source: 'webhook' }]);
  expect(JSON.stringify(await reached(runs[0].id, 'completed'))).not.toContain('theirs');

  expect((await send(path, 'what=a+form', { 'content-type': 'application/x-www-form-urlencoded' })).status).toBe(201);
  expect(codeOf(await send(path, '{"what":{"not":"text"}}'))).toBe('502 upstream_failed');
  expect(codeOf(await send(path, '{"what":'))).toBe('400 invalid_request');
  expect(codeOf(await send(`${flow.hookPath}/note`, '{}'))).toBe('404 not_found');
  expect(codeOf(await send(`${flow.hookPath}x/hook`, '{}'))).toBe('404 not_found');
  await ok('DELETE', `${flow.route}/activation`);
  expect(codeOf(await send(path, '{}'))).toBe('404 not_found');
  expect(await logged()).toEqual(['a form', 'once']);
});

test('a test writes nothing and is kept in the history, and a secret never comes back', async () => {
  const { call, ok, draft, logged } = await serve();
  const flow = await draft('Dry', manual('note'), save('note', { what: 'x' }));
  const run = await ok('POST', `${flow.route}/tests`, {});
  expect(run).toMatchObject({ source: 'test', status: 'completed', nodes: [{ node: 'start' }, { simulated: true }] });
  expect(await logged()).toEqual([]);
  await ok('POST', `${flow.route}/tests`, { liveRevision: 1 });
  expect(await logged()).toEqual(['x']);
  const { runs, next } = await ok('GET', `${flow.route}/runs?limit=1`);
  expect([...runs, ...(await ok('GET', `${flow.route}/runs?cursor=${next}`)).runs]).toHaveLength(2);

  await ok('PUT', '/secrets/CRM', { value: 'made-up-value', hosts: ['crm.example.com'] });
  expect(codeOf(await call('PUT', '/secrets/lower', { value: 'made-up-value', hosts: ['a.example'] }))).toBe(
    '400 invalid_request',
  );
  expect(await ok('GET', '/secrets')).toEqual({ secrets: [{ name: 'CRM', hosts: ['https://crm.example.com'] }] });
  expect(await ok('GET', '/workflow-resources')).toMatchObject({ secret: ['CRM'], table: ['log'], workflow: ['Dry'] });
  await ok('DELETE', '/secrets/CRM');
  expect(codeOf(await call('DELETE', '/secrets/CRM'))).toBe('404 not_found');
});

test.each([
  ['an endless loop', 'for (;;) {}', 1, 'endless loop'],
  ['a memory hog', 'const all = []; for (;;) all.push(new ArrayBuffer(8e6));', 20, 'MB of memory'],
])('%s fails its node while the server answers', async (_title, code, timeout, cause) => {
  const { active, read, reached } = await serve();
  const flow = await active('Hog', manual('hog'), node('hog', 'code', { code }, undefined, { timeout }));
  const runId = await flow.start();
  const seen = [];
  await until(async () => seen.push(await read(runId)) && seen.at(-1).status === 'failed');
  // The first answer could have come before the code began.
  expect(seen.filter(({ status }) => status === 'running').length).toBeGreaterThan(1);
  expect(seen.at(-1).error).toEqual({ node: 'hog', message: expect.stringContaining(cause) });

  await flow.edit({ op: 'set', id: 'hog', settings: { code: 'return 1 + 1;' }, timeout: null });
  await flow.activate();
  expect((await reached(await flow.start(), 'completed')).nodes[1].output).toBe(2);
});

test('a simulated test fails where the write would, and a misspelt field stops activation', async () => {
  const { call, ok, draft } = await serve();
  await ok('POST', '/tables/edits', {
    ops: [{ op: 'alter', table: 'log', fields: [{ name: 'days', type: 'number' }] }],
  });
  const flow = await draft('Leave', manual('note'), save('note', { days: '{{input.days}}' }));
  const tried = (days) => ok('POST', `${flow.route}/tests`, { input: { days } });
  expect((await tried('soon')).error).toEqual({ node: 'note', message: expect.stringContaining('"soon"') });
  expect((await tried('3')).status).toBe('completed');
  expect((await ok('POST', '/tables/query', { verb: 'list', table: 'log' })).total).toBe(0);

  await flow.edit({ op: 'set', id: 'note', settings: { values: { dayz: 1 } } });
  const refused = await call('PUT', `${flow.route}/activation`, { revision: 2 });
  expect(refused.body.error.message).toContain('note: the table "log" has no field "dayz". Did you mean days?');
});

test('a table or a field that an active workflow uses is neither dropped nor undone', async () => {
  const { call, ok, draft, active } = await serve();
  const edit = (op) => call('POST', '/tables/edits', { ops: [{ table: 'leave', discard: true, ...op }] });
  const fields = [{ name: 'who' }, { name: 'spare' }];
  const { turn } = await ok('POST', '/tables/edits', { ops: [{ op: 'create', table: 'leave', fields }] });
  await draft('Inner', manual('note'), node('note', 'table_write', { table: 'leave', values: { who: 'x' } }));
  const outer = await active('Outer', manual('inner'), node('inner', 'sub_workflow', { workflow: 'Inner' }));

  expect((await ok('POST', '/tables/undo', { turn })).kept).toHaveLength(1);
  expect((await edit({ op: 'drop_table' })).body.error.message).toContain('workflow "Outer" uses the table leave');
  expect((await edit({ op: 'drop_field', field: 'who' })).body.error.message).toContain('uses the field who');
  expect((await edit({ op: 'drop_field', field: 'spare' })).status).toBe(200);
  await ok('DELETE', `${outer.route}/activation`);
  expect((await edit({ op: 'drop_table' })).status).toBe(200);
});
