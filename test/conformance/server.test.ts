import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startServer } from '../mortise-process.ts';
import { faultsOf, revisions, runSuite, scenariosOf } from './suite.ts';

/** Scenarios, and then single checks, of what Mortise does not offer. */
const NOT_APPLICABLE = [
  ...['resources-*', 'sep-2164-resource-not-found', 'prompts-*', 'completion-complete', 'tasks-*'],
  ...['logging-set-level', 'tools-call-with-logging', 'tools-call-sampling'],
  ...['server-sse-polling', 'http-custom-header-server-validation'],
  ...[
    'basic-sampling',
    'basic-list-roots',
    'multiple-input-requests',
    'capability-check',
    'non-tool-request',
    'request-state',
    'multi-round',
    'tampered-state',
    'basic-elicitation',
    'ignore-extra-params',
  ].map((name) => `input-required-result-${name}`),
  ...['PromptsListCachingHints', 'ResourcesListCachingHints', 'ResourcesTemplatesListCachingHints'],
  ...['ServerRejectsUndeclaredCapability', 'MissingCapabilityHttp400', 'ServerNoLogWithoutLogLevel'],
];
const applies = (name) => !NOT_APPLICABLE.some((pattern) => new RegExp(`^${pattern.replace('*', '.*')}$`).test(name));

let server: Awaited<ReturnType<typeof startServer>>;
// The suite cannot send a token. This adds one, and passes all else on as it is, Host and Origin included.
const withToken = createServer((incoming, outgoing) => {
  const headers = { ...incoming.headers, authorization: `Bearer ${server.token}` };
  const onward = request(`${server.origin}/api/mcp`, { method: incoming.method, headers }, (answer) => {
    outgoing.writeHead(answer.statusCode, answer.headers).flushHeaders();
    answer.pipe(outgoing);
  });
  incoming.pipe(onward).on('error', () => outgoing.destroy());
  outgoing.on('close', () => onward.destroy());
});

beforeAll(async () => {
  server = await startServer({ args: ['--tools', path.join(import.meta.dirname, 'scenario-tools.js')] });
  await once(withToken.listen(0, '127.0.0.1'), 'listening');
});
afterAll(() => withToken.close().closeAllConnections());

describe.each(revisions)('the server, under %s', (revision) => {
  const { required, optional } = scenariosOf('server', revision);
  let results = new Map();
  beforeAll(async () => {
    const url = `http://127.0.0.1:${withToken.address().port}/mcp`;
    results = await runSuite(['server', '--url', url, '--requirements', revision]);
  }, 180_000);

  test.each([...required, ...optional].filter(applies))('%s', (scenario) => {
    expect(faultsOf(results.get(scenario)?.filter(({ name }) => applies(name)))).toEqual([]);
  });
});

test('the docs list each scenario and check that does not apply', () => {
  const docs = readFileSync(new URL('../../docs/mcp-server.md', import.meta.url), 'utf8');
  expect(NOT_APPLICABLE.filter((name) => !docs.includes(`\`${name}\``))).toEqual([]);
});
