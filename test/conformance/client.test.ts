import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { AgentRuntime } from '@mortise/agent';
import { ScriptedModel } from '@mortise/agent/testing';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { faultsOf, revisions, runSuite, scenariosOf } from './suite.ts';

/** Extensions for machines that sign in without a person, and for tokens bound to a key. */
const NOT_APPLICABLE = [
  'auth/client-credentials-jwt',
  'auth/client-credentials-basic',
  'auth/enterprise-managed-authorization',
  'auth/wif-jwt-bearer',
  'auth/dpop',
  'auth/dpop-nonce',
];

/** Some scenarios name other hosts, to see that they are not trusted. Whatever the client does, none is contacted. */
function loopbackFetch(url, init) {
  const { hostname } = new URL(url);
  if (['localhost', '127.0.0.1'].includes(hostname)) return fetch(url, init);
  strayRequests.push(String(url));
  throw new Error(`${hostname} is not loopback`);
}
const strayRequests = [];

const mcpSignIn = {
  redirectUrl: 'http://localhost/callback',
  clientMetadataUrl: 'https://conformance-test.local/client-metadata.json',
  authorize: async (url) => (await loopbackFetch(url, { redirect: 'manual' })).headers.get('location'),
};

const sampleOf = ({ properties = {}, required = [] }) =>
  Object.fromEntries(required.map((name) => [name, { string: 'a', boolean: true }[properties[name]?.type] ?? 1]));

/** The runtime as a user has it: a model calls each tool that it is offered, and a person accepts each form. */
async function playClient({ scenario, url, context }) {
  const callEach = ({ tools }) => ({
    text: 'Calling.',
    calls: tools.map(({ function: { name, parameters } }) => ({
      name,
      arguments: name.endsWith('json_schema_echo') ? { schema: tools[0].function.parameters } : sampleOf(parameters),
    })),
  });
  const runtime = new AgentRuntime({
    model: new ScriptedModel([callEach, { text: 'Done.' }]),
    builtinTools: false,
    mcpServers: {
      it: { type: 'http', url, oauth: { clientId: context.client_id, clientSecret: context.client_secret } },
    },
    mcpSignIn,
    mcpFetch: loopbackFetch,
    logger: { debug() {}, warn() {} },
  });
  try {
    await runtime.initialize();
    if (context.toolCalls) {
      // One of these breaks its own schema, which the runtime would not let a model do.
      for (const call of context.toolCalls) await runtime.mcp.callTool('it', { ...call, approved: true });
    } else {
      await runtime.run('Go', [], {
        onApproval: () => true,
        onQuestion: ({ fields }) => JSON.stringify(sampleOf(fields)),
      });
    }
    if (scenario === 'http-standard-headers') await runtime.mcp.readResource('it', 'file:///path/to/file.txt');
  } finally {
    await runtime.destroy();
  }
}

const crashes = [];
let queue = Promise.resolve();
// One at a time, since a scenario measures how long the client waits before it reconnects.
const relayed = createServer(async (request, response) => {
  const job = await json(request);
  queue = queue
    .then(() => (NOT_APPLICABLE.includes(job.scenario) ? undefined : playClient(job)))
    .catch((error) => crashes.push(`${job.scenario}: ${error.message}`))
    .then(() => response.end());
});
beforeAll(() => once(relayed.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => relayed.close());

function runClient(...args) {
  const env = { CLIENT_URL: `http://127.0.0.1:${relayed.address().port}` };
  return runSuite(['client', '--command', 'node relay.js', '--timeout', '150000', ...args], env);
}

describe.each(revisions)('the client, under %s', (revision) => {
  const { required, optional } = scenariosOf('client', revision);
  let results = new Map();
  beforeAll(async () => {
    results = await runClient('--requirements', revision);
  }, 180_000);

  const applicable = [...required, ...optional.filter((scenario) => !NOT_APPLICABLE.includes(scenario))];
  test.each(applicable.filter((scenario) => scenario !== 'sse-retry'))('%s', (scenario) => {
    expect(faultsOf(results.get(scenario))).toEqual([]);
  });

  // It allows 200 ms of lateness, which a busy machine can use up, so it runs alone and may be repeated.
  if (applicable.includes('sse-retry')) {
    test('sse-retry', { retry: 3 }, async () => {
      const alone = await runClient('--scenario', 'sse-retry', '--spec-version', revision);
      expect(faultsOf(alone.get('sse-retry'))).toEqual([]);
    });
  }

  test('nothing threw, and no other host was asked for', () => {
    expect([crashes, strayRequests]).toEqual([[], []]);
  });
});

test('the docs list each scenario that does not apply', () => {
  const docs = readFileSync(new URL('../../docs/mcp.md', import.meta.url), 'utf8');
  expect(NOT_APPLICABLE.filter((scenario) => !docs.includes(`\`${scenario}\``))).toEqual([]);
});
