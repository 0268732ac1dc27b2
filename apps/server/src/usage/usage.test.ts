import { expect, test } from 'vitest';
import { call, longAnswer, mockModel, serveInProcess } from '../api/client.fixture.ts';
import { node, workflowClient } from '../workflows/api/workflows.fixture.ts';

const costing = (prompt_tokens, reply = { text: 'Done.' }) => ({
  ...reply,
  usage: { prompt_tokens, completion_tokens: 10 },
});

async function setUp(replies, env = {}, options = {}) {
  const model = await mockModel(replies, options);
  const server = await serveInProcess({ env: { ...model.env, ...env } });
  const use = async (query = '') => (await server.call('GET', `/usage${query}`)).body;
  return { model, server, use, page: await server.openPage(), flows: workflowClient(server) };
}

const asksTheModel = [node('start', 'manual', {}, 'ask'), node('ask', 'llm', { prompt: 'Hello' })];

test('the agent and workflows are counted together, and stop together at the cap', async () => {
  const sum = call('calculate', { expression: '1+1' });
  const replies = [costing(90), costing(190), costing(290, sum), costing(1)];
  const { model, server, use, page, flows } = await setUp(replies, { MORTISE_TOKENS_PER_MONTH: '500' });
  const flow = await flows.active('Ask', ...asksTheModel);
  await page.ask('One');
  await flows.reached(await flow.start(), 'completed');
  expect(await use()).toMatchObject({
    tokens: 300,
    cap: 500,
    days: [
      { source: 'agent', calls: 1, inputTokens: 90, outputTokens: 10 },
      { source: 'workflow', calls: 1, inputTokens: 190, outputTokens: 10 },
    ],
  });
  expect((await use('?month=2020-01')).tokens).toBe(0);

  expect((await page.ask('Two')).end).toMatchObject({ status: 'failed', error: { code: 'no_credit' } });
  expect(await page.send('Three')).toMatchObject({ status: 429, body: { error: { code: 'tokens_spent' } } });
  expect((await flows.reached(await flow.start(), 'failed')).error.message).toContain('500 tokens');
  expect(model.requests).toHaveLength(3);

  const [{ id, tokens }] = (await use('/workspaces')).workspaces;
  expect(tokens).toBe(600);
  await server.call('PUT', `/usage/workspaces/${id}/cap`, { tokens: 1000 });
  expect((await page.ask('Three')).end.status).toBe('completed');
  expect((await server.call('PUT', `/usage/workspaces/${id}/cap`, { tokens: null })).body.cap).toBe(500);
});

test('a reply that has no count, or was stopped, is not free', async () => {
  const { server, use, page } = await setUp([{ text: 'No count.' }, { ...longAnswer, delayMs: 5 }]);
  await page.ask('One');
  const { tokens } = await use();
  expect(tokens).toBeGreaterThan(1000);

  const { runId } = (await page.send('Two')).body;
  await page.stream.until(() => JSON.stringify(page.stream.turns()[1] ?? '').includes('And so'));
  await server.call('POST', `/runs/${runId}/cancel`);
  await expect.poll(async () => (await use()).tokens).toBeGreaterThan(2 * tokens);
});
