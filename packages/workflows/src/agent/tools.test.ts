import { AgentRuntime } from '@mortise/agent';
import { undoTurn } from '@mortise/agent/documents';
import { ScriptedModel } from '@mortise/agent/testing';
import { encode } from 'gpt-tokenizer';
import { expect, test } from 'vitest';
import { builtinNodeTypes, editWorkflow, openWorkflowEditor, workflowAgent } from '../index.ts';
import { EXPENSES, hostOf, node, started } from '../workflows.fixture.ts';

const use = (name, args = {}) => ({ calls: [{ name, arguments: args }] });
const write = (...ops) => use('diff_update_workflow', { ops });
const ask = (message) => ({ op: 'set', id: 'ask', settings: { message } });
const author = { kind: 'person' };

/** A conversation about one workflow. A turn plays the replies and then an answer, and has the results of their calls. */
function converse(workflow, options = {}, config = {}) {
  const host = hostOf(workflow, options);
  const agent = workflowAgent(host);
  const history = [];
  async function turn(replies, onApproval = undefined) {
    const model = new ScriptedModel([...replies, { text: 'Done.' }]);
    const runtime = new AgentRuntime({ ...agent, model, planning: true, builtinTools: false, ...config });
    const events = [];
    const onEvent = (event) => events.push(event);
    const result = await runtime.run('Go', history, { context: { workflowId: 'main' }, onEvent, onApproval });
    history.push(...result.messages);
    const ended = events.flatMap((event) => (event.type === 'tool_call_end' ? event.result : []));
    const results = ended.slice(ended.length - replies.length).map(({ text }) => text);
    return { ...result, runId: events[0].runId, opening: ended[0]?.text, results, requests: model.requests };
  }
  const byHand = (...ops) => editWorkflow(host, 'main', ops, { author });
  const meanwhile = (op, reply) => () => byHand(op).then(() => reply);
  const nodeOf = async (id) => (await host.read('main')).document.nodes.find((found) => found.id === id);
  return { host, turn, byHand, meanwhile, nodeOf };
}

test('one call builds a workflow, and tests take each path with no outside effect', async () => {
  const { host, turn } = converse({ nodes: [] });
  const { opening, results, changes } = await turn([
    write(...EXPENSES.nodes.map((added) => ({ op: 'add', ...added }))),
    use('test_workflow', { input: { amount: 500 } }),
    use('test_workflow', { input: { amount: 5000 }, mocks: { ask: { approved: false } } }),
    use('get_workflow_run', { nodeId: 'ask' }),
  ]);
  expect((await host.read('main')).document).toEqual(EXPENSES);
  expect([opening, results[0]]).toEqual([
    'Revision 0.\nNo nodes yet.',
    'Saved as a draft, not yet tested. Revision 1.',
  ]);
  expect(results[1]).toMatch(/completed\.\n.*\nbig .* → false\nsave \(simulated\) .*\nnotify \(simulated\) got .*paid/);
  expect(results[2]).toMatch(/→ true\nask \(simulated\) .* → rejected$/);
  expect(results[3]).toContain('got {"message":"Pay 5000?"}');
  expect([host.done, changes.map(({ id }) => id)]).toEqual([[], EXPENSES.nodes.map(({ id }) => id)]);
});

test('a half-built draft is saved with what is left to do, and cannot be tested', async () => {
  const { results } = await converse({ nodes: [] }).turn([
    use('add_canvas_workflow_node', { id: 'start', type: 'manual' }),
    use('add_canvas_workflow_node', { id: 'get', type: 'http', after: 'start' }),
    use('get_workflow_node_types', { types: ['http', 'htp'] }),
    use('test_workflow'),
  ]);
  expect(results[1]).toMatch(/^Saved.*\nBefore it can be activated:\nget: "url" is not set[^\n]*$/);
  expect(results[2]).toMatch(/method: GET\|POST.*Did you mean http/s);
  expect(results[3]).toContain('not ready');
});

test('a write to a workflow that was not read is refused', async () => {
  const { turn, host } = converse(EXPENSES, { others: { other: EXPENSES } });
  const edit = use('diff_update_workflow', { workflowId: 'other', ops: [ask('Yes?')] });
  const { results } = await turn([edit, use('get_canvas_workflow_schema', { workflowId: 'other' }), edit]);
  expect([results[0], (await host.read('other')).revision]).toEqual([
    expect.stringContaining('read the workflow first'),
    1,
  ]);
});

test("a person's edit wins, and the refusal shows it", async () => {
  const { turn, meanwhile, nodeOf } = converse(EXPENSES);
  const { results } = await turn([
    meanwhile(ask('Mine'), write(ask('Theirs'))),
    meanwhile(ask('Mine again'), write({ op: 'remove', id: 'ask' })),
    meanwhile(ask('Still mine'), write({ op: 'set', id: 'ask', settings: { approver: 'boss' } })),
  ]);
  expect(results[0]).toMatch(/Someone else has changed.*"Mine"/s);
  expect(results[1]).toMatch(/Someone else has changed.*"Mine again"/s);
  expect((await nodeOf('ask')).settings).toEqual({ message: 'Still mine', approver: 'boss' });
});

test("a person's edit that a long outline leaves out wins in the next turn too", async () => {
  const { turn, byHand, nodeOf } = converse(started(node('ask', 'approval', { message: 'x'.repeat(9000) })));
  await turn([]);
  await byHand(ask('y'.repeat(9000)));
  const { opening } = await turn([write(ask('Theirs'))]);
  expect([opening.includes('ask: approval {…}'), (await nodeOf('ask')).settings.message[0]]).toEqual([true, 'y']);
});

test('dragging a node conflicts with nothing', async () => {
  const { turn, meanwhile, nodeOf } = converse(EXPENSES);
  await turn([meanwhile({ op: 'set', id: 'ask', position: { x: 1, y: 2 } }, write({ op: 'remove', id: 'ask' }))]);
  expect(await nodeOf('ask')).toBeUndefined();
});

test('undoing a turn keeps what a person did since', async () => {
  const { host, turn, byHand } = converse(EXPENSES);
  const { runId } = await turn([write(ask('Theirs'), { op: 'remove', id: 'notify' })]);
  await byHand(ask('Mine'));
  const { kept } = await undoTurn(host, openWorkflowEditor, { id: 'main', turn: runId, author });
  expect(JSON.stringify((await host.read('main')).document)).toBe(
    JSON.stringify(EXPENSES).replace('Pay {{input.amount}}?', 'Mine'),
  );
  expect(kept).toMatchObject([{ id: 'ask', fields: ['message'] }]);
});

test('a live test has effects only once it is approved', async () => {
  const { host, turn } = converse(EXPENSES);
  const live = use('test_workflow_live', { revision: 0, input: { amount: 1 }, mocks: { ask: { approved: true } } });
  await turn([live], async () => false);
  expect([(await turn([live])).status, host.done]).toEqual(['waiting', []]);
  await turn([live], async () => true);
  expect(host.done.map(({ kind }) => kind)).toEqual(['tables', 'http']);
});

test.each([
  ['another revision', { revision: 7, mocks: { ask: { approved: true } } }, 'now at revision 0'],
  ['a slip in a mock', { revision: 0, mocks: { ask: {}, notfy: {} } }, 'Did you mean notify'],
  ['an unanswered approval', { revision: 0 }, 'Give the answer of "ask"'],
])('a live test does not start with %s', async (_name, args, says) => {
  const { host, turn } = converse(EXPENSES);
  const { results } = await turn([use('test_workflow_live', args)], async () => true);
  expect([results[0], host.done]).toEqual([expect.stringContaining(says), []]);
});

test('no action acts in a dry test: not in a sub-workflow, nor one of the host that has no sample', async () => {
  let calls = 0;
  const acting = async () => calls++;
  const send = { type: 'send', group: 'action', settings: {}, run: (_settings, { effect }) => effect(acting) };
  const inner = started(
    node('a', 'llm', { prompt: 'Hi' }, 'b'),
    node('b', 'agent', { prompt: 'Hi', tools: ['t'] }, 'c'),
    node('c', 'tool', { tool: 't' }, 'd'),
    node('d', 'respond', { body: 1 }, 'e'),
    node('e', 'send'),
  );
  const tools = async () => [{ name: 't', description: 'Acts.', callback: acting }];
  const effects = { model: { reply: acting }, tools };
  const options = { others: { inner }, effects, nodeTypes: [...builtinNodeTypes, send] };
  const { host, turn } = converse(started(node('it', 'sub_workflow', { workflow: 'inner' })), options);
  const { results } = await turn([use('test_workflow'), use('test_workflow', { mocks: { 'inner.e': 1 } })]);
  expect(results).toEqual([expect.stringContaining('e failed: It acts outside'), expect.stringContaining('completed')]);
  expect([calls, host.done]).toEqual([0, []]);
});

test('a mock can fail a node, to test its error port', async () => {
  const { results } = await converse(EXPENSES).turn([use('test_workflow', { mocks: { save: { error: 'Full' } } })]);
  expect(results[0]).toContain('failed at save: Full');
});

test('no tool activates a workflow, and the prompt and tools stay small', async () => {
  const [request] = (await converse(EXPENSES, {}, { planning: false }).turn([])).requests;
  expect(request.tools.map((tool) => tool.function.name).sort()).toEqual([
    'add_canvas_workflow_node',
    'diff_update_workflow',
    'get_canvas_workflow_schema',
    'get_workflow_node_types',
    'get_workflow_run',
    'test_workflow',
    'test_workflow_live',
  ]);
  const tokens = [workflowAgent(hostOf(EXPENSES)).systemPrompt, JSON.stringify(request.tools)].map(
    (text) => encode(text).length,
  );
  expect(tokens[0] + tokens[1]).toBeLessThan(1_200);
});

test('the selection is shown in full, however long the workflow', async () => {
  const long = (id, length) => node(id, 'llm', { prompt: id.repeat(length) });
  const { opening } = await converse(started(long('a', 5000), long('b', 5000)), {
    selection: () => ['b', 'gone'],
  }).turn([]);
  expect(opening).toMatch(/b{5000}.*a: llm \{…\}\nSelected: b\n/s);
});

test('a host with no sandbox gets no tools to run with', () => {
  const { tools, systemPrompt } = workflowAgent(hostOf(EXPENSES, { sandbox: undefined }));
  expect([tools.length, systemPrompt.includes('test_workflow')]).toEqual([4, false]);
});
