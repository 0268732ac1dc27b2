import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { get } from 'node:http';
import path from 'node:path';
import { OpenAPIHono } from '@hono/zod-openapi';
import { expect, onTestFinished, test, vi } from 'vitest';
import { serveEndpoint } from '../../../../test/mock-endpoint.ts';
import { scratchFolder, startServer } from '../../../../test/mortise-process.ts';
import { call, client, longAnswer, mockModel } from '../api/client.fixture.ts';
import { node, workflowClient } from '../workflows/api/workflows.fixture.ts';
import { addHealthRoutes } from './health.ts';
import { log } from './log.ts';

async function serveCollector() {
  const collector = await serveEndpoint(({ response }) => response.end('{}'));
  onTestFinished(() => collector.close());
  return { ...collector, env: { OTEL_EXPORTER_OTLP_ENDPOINT: new URL(collector.baseUrl).origin } };
}

test('logs and traces tell what happened, and hold no key, token, secret address or message', async () => {
  const apiKey = 'sk-PRIVATE-key-of-the-model';
  const collector = await serveCollector();
  const model = await mockModel(
    [
      { reasoning: 'PRIVATE thought', ...call('calculate', { expression: 'PRIVATE + 1' }) },
      call('PRIVATE_tool'),
      { text: 'PRIVATE answer', usage: { prompt_tokens: 70, completion_tokens: 7 } },
      { status: 400, body: { error: { message: `PRIVATE complaint about ${apiKey}` } } },
      { text: 'PRIVATE result' },
    ],
    { apiKey },
  );
  const data = scratchFolder();
  const gone = { command: path.join(data, 'absent'), args: ['--api-key', 'PRIVATE-argument'] };
  writeFileSync(path.join(data, 'mcp.json'), JSON.stringify({ mcpServers: { gone } }));
  const env = { ...model.env, ...collector.env, OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json' };
  const server = await startServer({ env, data });
  const api = client(server);
  const flows = workflowClient(api);

  const page = await api.openPage();
  const { id: runId } = await page.ask('PRIVATE request');
  await page.ask('PRIVATE again');
  await api.call('GET', '/conversations?search=PRIVATE');
  await api.call('GET', '/PRIVATE');
  const flow = await flows.active(
    'PRIVATE name',
    node('hook', 'webhook', {}, 'ask'),
    node('ask', 'llm', { prompt: '{{input.body}}' }),
  );
  const traceId = '1'.repeat(32);
  const request = {
    method: 'POST',
    body: 'PRIVATE body',
    headers: { traceparent: `00-${traceId}-${'2'.repeat(16)}-01` },
  };
  await flows.reached(
    (await (await fetch(`${server.origin}${flow.hookPath}/hook`, request)).json()).runId,
    'completed',
  );
  await fetch(`${server.origin}/p/PRIVATE/page`);
  const { stderr } = await server.stop();

  const everything = stderr + JSON.stringify(collector.requests);
  for (const secret of ['PRIVATE', server.token, server.url.split('=')[1], flow.hookPath.split('/').at(-1)]) {
    expect(everything).not.toContain(secret);
  }
  const lines = stderr.trim().split('\n').map(JSON.parse);
  for (const fields of [
    { method: 'POST', route: '/hooks/:hook/:node', status: 202, traceId },
    { route: '/p/:slug/page', status: 404, code: 'not_found' },
    { run: runId, status: 'completed', modelCalls: 3 },
    { status: 'failed', code: 'request_refused' },
    { level: 'warn', problem: expect.stringContaining('"gone"') },
  ]) {
    expect(lines).toContainEqual(expect.objectContaining(fields));
  }

  const spans = collector.requests.flatMap(({ resourceSpans }) => resourceSpans[0].scopeSpans[0].spans);
  const lineage = (span) => {
    const parent = spans.find(({ spanId }) => spanId === span.parentSpanId);
    return parent ? `${lineage(parent)} > ${span.name}` : span.name;
  };
  const run = 'POST /api/conversations/:id/runs > invoke_agent mortise';
  expect(spans.map(lineage)).toEqual(
    expect.arrayContaining([`${run} > chat`, `${run} > execute_tool`, 'workflow job > chat']),
  );
  expect(spans.flatMap(({ attributes }) => attributes)).toContainEqual({
    key: 'gen_ai.usage.input_tokens',
    value: { intValue: 70 },
  });
});

test('an error is logged by its kind and place, without the input that it quotes', () => {
  const write = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => write.mockRestore());
  const cause = Object.assign(new SyntaxError('PRIVATE\n    at PRIVATE'), { code: 'E_SYNTAX' });
  log('error', 'It failed.', { error: new Error(`Not stored: ${cause.message}`, { cause }) });
  const [[, { error }]] = write.mock.calls;
  expect(error).toMatchObject({ name: 'Error', cause: { name: 'SyntaxError', code: 'E_SYNTAX' } });
  expect(error.at[0]).toContain('operations.test.ts');
  expect(JSON.stringify(error)).not.toContain('PRIVATE');
});

test('on SIGTERM it is alive but not ready, takes no run, and lets those under way finish', async () => {
  let finish: (reply: object) => void;
  const held = new Promise((resolve) => (finish = resolve));
  const collector = await serveCollector();
  const types = [];
  collector.server.on('request', ({ headers }) => types.push(headers['content-type']));
  const { env } = await mockModel([() => held]);
  const server = await startServer({ env: { ...env, ...collector.env, MORTISE_DRAIN_SECONDS: '50' } });
  // A probe comes by the machine's address, and has no token.
  const probe = async (route) =>
    (
      await once(get(server.origin + route, { headers: { host: 'mortise.test' }, agent: false }), 'response')
    )[0].resume().statusCode;
  const [page, other] = [await client(server).openPage(), await client(server).openPage()];
  const { runId } = (await page.send('Take your time')).body;
  expect(await probe('/ready')).toBe(200);

  const stopped = server.stop();
  await expect.poll(() => probe('/ready')).toBe(503);
  expect(await probe('/health')).toBe(200);
  expect((await other.send('Too late')).body.error.code).toBe('shutting_down');
  finish({ text: 'Done.' });
  expect((await page.stream.ended(runId)).end.status).toBe('completed');
  expect((await stopped).status).toBe(0);
  expect(types).toContain('application/x-protobuf');
});

test('Ctrl-C waits for no run', async () => {
  const { env } = await mockModel([longAnswer], { delayMs: 50 });
  const server = await startServer({ env: { ...env, MORTISE_DRAIN_SECONDS: '3600' } });
  const page = await client(server).openPage();
  const { runId } = (await page.send('Go on for long')).body;
  await server.stop('SIGINT');
  expect((await page.stream.ended(runId)).end.status).toBe('interrupted');
});

test('it is not ready while its store fails', async () => {
  const write = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => write.mockRestore());
  const api = new OpenAPIHono();
  addHealthRoutes(api, vi.fn().mockRejectedValueOnce(new Error('Gone')), new AbortController().signal);
  expect(await (await api.request('/ready')).json()).toEqual({ status: 'store_unreachable' });
  expect((await api.request('/ready')).status).toBe(200);
});
