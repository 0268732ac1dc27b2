import { expect, test } from 'vitest';
import { call, expectValidHistory } from '../run/run.fixture.ts';
import { connected, listed, mockServer, readOnly } from './mcp.fixture.ts';

const done = { text: 'Done.' };
const inputSchema = { type: 'object', properties: { id: { type: 'integer' } }, required: ['id'] };
const tools = [
  ...Array.from({ length: 400 }, (_, index) => listed(`report_${index}`, { description: 'Get a sales report.' })),
  listed('refundInvoice', { description: 'Give the money back.', inputSchema }),
  listed('tianqi', { ...readOnly, description: '查询城市天气预报', _meta: { ui: { resourceUri: 'ui://weather' } } }),
];
const through = (name, args) => call('call_tool', { name: `it__${name}`, arguments: args });

async function withMany(script, config) {
  const { url, calls } = await mockServer(tools);
  return { calls, ...(await connected(script, { mcpServers: { it: { url } }, ...config })) };
}

test.each([
  ['refund invoices', 'it__refundInvoice'],
  ['明天的天气', 'it__tianqi'],
  ['report_17', 'it__report_17'],
])('the model is sent two tools in place of 402, and "%s" finds %s', async (query, name) => {
  const { run, offered, results } = await withMany([call('search_tools', { query }), done]);
  await run();
  expect(offered(0)).toEqual(['read', 'write', 'erase', 'search_tools', 'call_tool']);
  expect(JSON.parse(results()[0].text.split('\n')[0])).toMatchObject({ name, inputSchema: { type: 'object' } });
});

test('the user approves and sees the target, while the model sees the call that it made', async () => {
  const { run, runtime, calls, turn, model, onEvent } = await withMany([through('refundInvoice', { id: 7 }), done]);
  const { waitingFor, state } = await run();
  expect([waitingFor.call, calls]).toMatchObject([{ name: 'it__refundInvoice', args: { id: 7 } }, []]);
  const { changes, messages } = await runtime.resume(state, true, { onEvent });

  expect([calls, changes]).toMatchObject([[{ name: 'refundInvoice' }], [{ subject: 'refundInvoice' }]]);
  expect(turn().parts[0].activity).toMatchObject({ name: 'it__refundInvoice', arguments: '{"id":7}' });
  expect(model.requests[1].messages.slice(1)).toMatchObject([
    { toolCalls: [{ name: 'call_tool', arguments: '{"name":"it__refundInvoice","arguments":{"id":7}}' }] },
    { name: 'call_tool', content: 'refundInvoice ran' },
  ]);
  expectValidHistory(messages);
});

test('arguments are checked against the target, and failures count for each target', async () => {
  const script = [through('refundInvoice', { id: 'x' }), through('nothing', {}), through('tianqi', {})];
  const { run, calls, results, turn } = await withMany([
    ...script,
    through('refundInvoice', {}),
    through('tianqi', {}),
  ]);
  const { text } = await run({ onApproval: () => true });
  expect(results()[0].text).toContain('Invalid arguments for it__refundInvoice');
  expect([text, calls.length]).toEqual([expect.stringContaining('it__refundInvoice failed twice'), 1]);
  expect(turn().parts.find(({ type }) => type === 'card').card).toMatchObject({ resourceUri: 'ui://weather' });
});

test('a batch keeps its order, however the model writes the arguments', async () => {
  const direct = { name: 'read', arguments: { value: 'a' } };
  const wrapped = [{ arguments: '{"id":1}' }, { id: 2 }].map((rest) => ({
    name: 'call_tool',
    arguments: { name: 'it__refundInvoice', ...rest },
  }));
  const { run, calls, turn } = await withMany([{ calls: [direct, ...wrapped, direct, { name: 'call_tool' }] }, done]);
  await run({ onApproval: () => true });
  expect(calls.map((made) => made.arguments)).toEqual([{ id: 1 }, { id: 2 }]);
  expect(turn().parts.flatMap(({ activity }) => (activity ? [[activity.name, activity.result.isError]] : []))).toEqual([
    ['read', false],
    ['it__refundInvoice', false],
    ['it__refundInvoice', false],
    ['read', false],
    ['call_tool', true],
  ]);
});

test('a step of a plan that goes through call_tool is its target, and waits for approval', async () => {
  const args = { name: 'it__refundInvoice', arguments: { id: 7 } };
  const plan = call('submit_plan', { steps: [{ step_id: 1, name: 'Refund', tool: 'call_tool', args }] });
  const { run, turn, calls } = await withMany([plan, done], { planning: true });
  const approved = [];
  await run({ onApproval: ({ name }) => approved.push(name) > 0 });
  expect([approved, calls.length, turn().tasks[0].status]).toEqual([['it__refundInvoice'], 1, 'completed']);
});
