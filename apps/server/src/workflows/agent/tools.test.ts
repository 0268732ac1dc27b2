import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { expect, onTestFinished, test } from 'vitest';
import { call, mockModel, serveInProcess } from '../../api/client.fixture.ts';
import { LOG_TABLE, node, save, workflowClient } from '../api/workflows.fixture.ts';

const adding = (...nodes) => ({ ops: nodes.map((fields) => ({ op: 'add', ...fields })) });
const plan = (...steps) =>
  call('submit_plan', { steps: steps.map(([tool, args], index) => ({ step_id: index + 1, name: tool, tool, args })) });
const subjects = (turn) => turn.end.changes.map(({ action, subject }) => `${action} ${subject}`);
const fixedPart = ({ messages, tools }) => JSON.stringify([messages[0], tools]);

const BUILD = [
  call('open_workflow', { name: 'Expenses', create: true }),
  plan(
    ['edit_tables', { ops: [LOG_TABLE] }],
    [
      'diff_update_workflow',
      adding(
        node('sent', 'page_event', { page: 'Claims' }, 'big'),
        node('big', 'condition', { if: '{{input.amount > 1000}}' }, { true: 'ask', false: 'keep' }),
        node('ask', 'approval', { message: 'Pay?' }, { approved: 'keep', rejected: [] }),
        save('keep', { what: '{{input.what}}' }),
      ),
    ],
    ['diff_update_page_dsl', { ops: [{ op: 'insert', markup: '<Form table="log"/>' }] }],
    ['test_workflow', { input: { amount: 500, what: 'Taxi' } }],
    ['test_workflow', { input: { amount: 5000, what: 'Flight' } }],
  ),
  { text: 'Built and tested. Activate it when you are ready.' },
];

async function buildFromPage(...later) {
  const model = await mockModel([...BUILD, ...later]);
  const server = await serveInProcess({ env: model.env });
  const flows = workflowClient(server);
  const page = await server.openPage((await flows.ok('POST', '/pages', { name: 'Claims' })).id);
  return { ...server, ...flows, model, page, turn: await page.ask('Build the expense form, with approval.') };
}

test('a page, its table and its workflow take three model calls, and one undo', async () => {
  const { ok, follow, model, page, turn } = await buildFromPage();
  expect(turn.end).toMatchObject({ status: 'completed', modelCalls: 3 });
  expect(subjects(turn)).toEqual(
    expect.arrayContaining(['added workflow "Expenses"', 'added approval "ask"', expect.stringContaining('Form')]),
  );
  expect(new Set(model.requests.map(fixedPart)).size).toBe(1);
  expect(JSON.stringify(model.requests[0])).not.toContain('table_write');
  expect(JSON.stringify(model.requests[1])).toMatch(/table_write.*diff_update_workflow.*called \\"Claims/);
  expect(await ok('GET', '/workflows/Expenses')).toMatchObject({ revision: 1, activeRevision: null });
  expect((await ok('GET', '/workflows/Expenses/runs')).runs).toMatchObject(
    Array(2).fill({ source: 'test', status: 'completed' }),
  );

  await ok('PUT', '/workflows/Expenses/activation', { revision: 1 });
  expect((await page.undo(turn.id)).body.error.message).toContain('Deactivate it');
  expect((await page.read()).page.children).toHaveLength(1);
  await ok('DELETE', '/workflows/Expenses/activation');
  expect((await page.undo(turn.id)).body.kept).toEqual([]);
  expect((await page.read()).page.children ?? []).toEqual([]);
  expect(await ok('GET', '/workflow-resources')).toMatchObject({ workflow: [], table: [] });
  expect((await follow(page.conversationId)).dataOf('synced')[0].undone).toEqual([turn.id]);
});

test("a later turn is not sent the guide again, and cannot overwrite a person's edit unseen", async () => {
  const setMessage = (message) => ({ ops: [{ op: 'set', id: 'ask', settings: { message } }] });
  const { ok, model, page } = await buildFromPage(
    call('open_workflow', { name: 'Expenses' }),
    async () => {
      await ok('POST', '/workflows/Expenses/edits', setMessage('By hand'));
      return call('call_tool', { name: 'diff_update_workflow', arguments: setMessage('By the agent') });
    },
    { text: 'You have changed it.' },
  );
  expect(subjects(await page.ask('Reword the question.'))).toEqual([]);
  const sent = JSON.stringify(model.requests.at(-1));
  expect(sent.match(/Triggers:/g)).toHaveLength(1);
  expect(model.requests.at(-1).messages.at(-1).content).toMatch(/Someone else.*By hand/s);
});

test('a conversation about a workflow opens with it, names it, and waits for approval before a live test', async () => {
  const model = await mockModel([
    plan(
      ['edit_tables', { ops: [LOG_TABLE] }],
      ['diff_update_workflow', adding(node('start', 'manual', {}, 'keep'), save('keep', { what: 'x' }))],
    ),
    call('test_workflow_live', { revision: 1 }),
  ]);
  const server = await serveInProcess({ env: model.env });
  const { ok, draft, logged } = workflowClient(server);
  const flow = await draft('');
  const stream = await server.follow(flow.conversationId);
  const { runId } = await ok('POST', `/conversations/${flow.conversationId}/runs`, { message: 'Keep a log' });
  const turn = await stream.ended(runId);
  expect(turn.end.status).toBe('waiting');
  expect(subjects(turn)).toContain('added table_write "keep"');
  expect(await logged()).toEqual([]);
  expect(model.requests[0].tools.map((tool) => tool.function.name).join()).not.toMatch(/activat|page/);
  expect((await ok('GET', flow.route)).name).toBe('Keep a log');
  expect((await ok('GET', `/conversations?workflowId=${flow.id}`)).conversations).toHaveLength(1);
  expect((await ok('GET', '/conversations')).conversations).toEqual([]);

  await ok('POST', `/runs/${runId}/cancel`);
  await ok('POST', `${flow.route}/undo`, { turn: runId });
  expect((await ok('GET', flow.route)).workflow.nodes).toEqual([]);
  expect((await ok('GET', '/workflow-resources')).table).toEqual([]);
});

test('an MCP client reads before it writes, and runs nothing for real unasked', async () => {
  const server = await serveInProcess();
  const { ok, draft } = workflowClient(server);
  const client = new Client({ name: 'outside', version: '1' });
  const requestInit = { headers: { authorization: `Bearer ${server.token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/api/mcp', server.origin), { requestInit }));
  onTestFinished(() => client.close());
  const use = async (name, args) => (await client.callTool({ name, arguments: args })).content[0].text;

  const flow = await draft('Theirs');
  const edit = { workflowId: 'Theirs', ...adding(node('start', 'manual', {}, [])) };
  expect(await use('list_workflows', {})).toContain(flow.id);
  expect(await use('diff_update_workflow', edit)).toContain('read the workflow first');
  const opened = await use('open_workflow', { name: 'Theirs' });
  expect(opened).toContain('table_write');
  const [, revision] = /revision: (\S+)$/.exec(opened);
  expect(await use('diff_update_workflow', { ...edit, revision })).toContain('Saved as a draft');
  expect(await use('test_workflow', { workflowId: 'Theirs' })).toContain('completed');
  expect(await use('get_workflow_run', { workflowId: 'Theirs' })).toContain('start gave');
  expect(await use('test_workflow_live', { workflowId: 'Theirs', revision: 1 })).toContain("needs a person's approval");
  expect((await ok('GET', flow.route)).activeRevision).toBe(null);
});
