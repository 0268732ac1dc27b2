import { expect, test, vi } from 'vitest';
import { hostOf, node, started } from '../workflows.fixture.ts';
import { testWorkflow } from './test-run.ts';

test("a dry run checks a tool's arguments without calling it, unless the node is mocked", async () => {
  const inputSchema = { type: 'object', properties: { amount: { type: 'number' } }, required: ['amount'] };
  const pay = { name: 'pay', description: 'Pays.', inputSchema, callback: vi.fn() };
  const workflow = started(node('it', 'tool', { tool: 'pay', args: '{{input}}' }));
  const host = hostOf(workflow, { effects: { tools: async () => [pay] } });
  const failure = async (request) => (await testWorkflow(host, 'main', request)).outcome.error?.message;

  expect(await failure({ input: { sum: 1 } })).toMatch(/^Invalid arguments for pay:.*amount/s);
  expect(await failure({ input: { amount: 1 } })).toBeUndefined();
  expect(await failure({ input: {}, mocks: { it: { text: 'paid' } } })).toBeUndefined();
  expect(pay.callback).not.toHaveBeenCalled();
});
