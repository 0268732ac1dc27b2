import { expect, test, vi } from 'vitest';
import { everyRoute, mockModel } from '../api/client.fixture.ts';
import { accessTo } from './access.ts';
import { ok, PUBLIC, serveTeam } from './team.fixture.ts';

/** They concern the caller's own account, and no workspace. */
const PERSONAL = ['GET /api/account', 'PUT /api/account/password', 'DELETE /api/session'];
const OPERATORS = [
  'PUT /api/model',
  'POST /api/model/test',
  'POST /api/workspaces',
  'GET /api/usage/workspaces',
  'PUT /api/usage/workspaces/:id/cap',
];
/** A viewer may have tokens, which can only read. */
const OWN_TOKENS = ['POST /api/tokens', 'DELETE /api/tokens/:id'];
/** It is in the name of all that the first workspace has. */
const MARK = 'Classified';
const skill = `---\nname: classified\ndescription: ${MARK}\n---\n${MARK}`;

const guarded = everyRoute().filter((route) => !PUBLIC.includes(route));

/** Fills a workspace with one of everything, and answers the ids by the part of a path that comes before them. */
async function furnish({ call, openPage, workspace }, { id: member }) {
  const post = (route, body) => ok(call('POST', route, body));
  const page = await openPage((await post('/pages', { name: MARK })).id);
  const run = await page.ask(MARK);
  await ok(page.edit({ op: 'insert', markup: `<Text>${MARK}</Text>` }));
  const publication = `/pages/${page.id}/publication`;
  await ok(call('PUT', publication, (await ok(call('GET', publication))).offer));
  await post('/tables/edits', { ops: [{ op: 'create', table: MARK, fields: [{ name: 'note', type: 'text' }] }] });
  const workflow = await post('/workflows', { name: MARK });
  const { revision } = await post(`/workflows/${workflow.id}/edits`, {
    ops: [
      { op: 'add', id: 'start', type: 'manual' },
      {
        op: 'add',
        id: 'ask',
        type: 'approval',
        after: 'start',
        settings: { message: MARK },
        next: { approved: [], rejected: [] },
      },
    ],
  });
  await ok(call('PUT', `/workflows/${workflow.id}/activation`, { revision }));
  const { id: runId } = await post(`/workflows/${workflow.id}/runs`, {});
  const approval = await vi.waitUntil(async () => (await ok(call('GET', '/approvals'))).approvals[0], 20_000);
  await ok(call('PUT', '/secrets/CLASSIFIED', { value: 'a-secret-value', hosts: ['example.test'] }));
  await post('/skills', { text: skill });
  await post('/mcp-servers', { name: MARK, url: 'http://127.0.0.1:1/mcp', disabled: true });
  return {
    ...{ pages: page.id, conversations: page.conversationId, runs: run.id, history: 1, tables: MARK },
    ...{
      workflows: workflow.id,
      'workflow-runs': runId,
      approvals: approval.id,
      members: member,
      workspaces: workspace,
    },
    ...{ secrets: 'CLASSIFIED', skills: 'classified', 'mcp-servers': MARK },
    invitations: (await post('/invitations', { name: MARK, role: 'viewer' })).id,
    tokens: (await post('/tokens', { name: MARK, role: 'viewer' })).id,
  };
}

/** The least that a JSON Schema accepts, so that a request gets as far as its handler. */
function exampleOf(schema, components) {
  const next = (part) => exampleOf(part, components);
  if (schema.$ref) return next(components.schemas[schema.$ref.split('/').at(-1)]);
  if (schema.anyOf ?? schema.oneOf) return next((schema.anyOf ?? schema.oneOf)[0]);
  if (schema.enum) return schema.enum[0];
  if (schema.type === 'array') return Array.from({ length: schema.minItems ?? 0 }, () => next(schema.items));
  if (schema.type === 'object')
    return Object.fromEntries((schema.required ?? []).map((name) => [name, next(schema.properties[name])]));
  return schema.const ?? { integer: 1, number: 1, boolean: true }[schema.type] ?? 'example';
}

/** Where the least is not valid, would only read, or names no record. */
const bodiesFor = (ids) => {
  const write = { table: MARK, verb: 'add', values: { note: 'Overwritten' } };
  return {
    'POST /api/conversations': { pageId: ids.pages },
    'POST /api/conversations/:id/runs': { message: 'Hello' },
    'POST /api/tables/query': write,
    'POST /api/pages/:id/data': write,
    'PUT /api/secrets/:name': { value: 'overwritten', hosts: ['other.test'] },
    'POST /api/apps/resource': { server: MARK, uri: 'ui://app' },
  };
};

test('every route refuses a stranger and a member of another workspace, and every write refuses a viewer', async () => {
  const { env } = await mockModel([{ text: MARK }]);
  const { origin, token, operator, invite, newWorkspace, as, stranger } = await serveTeam({ env });
  const viewer = await invite('Viewer', 'viewer');
  const outsider = await invite('Outsider', 'owner', await newWorkspace('Other'));
  const ids = await furnish(operator, viewer);
  const { paths, components } = await ok(operator.call('GET', '/openapi.json'));
  const tokenOf = async (person, role) =>
    as({ token: (await ok(person.call('POST', '/tokens', { name: 'Script', role }))).secret });
  const [viewersToken, outsidersToken] = [await tokenOf(operator, 'viewer'), await tokenOf(outsider, 'owner')];

  async function send({ headers }, route, query = '') {
    const [method, pattern] = route.split(' ');
    const described = paths[pattern.replace(/:(\w+)/g, '{$1}')]?.[method.toLowerCase()];
    const schema = described?.requestBody?.content['application/json']?.schema;
    const body = bodiesFor(ids)[route] ?? (schema && exampleOf(schema, components));
    const path = pattern.replace(
      /([\w-]+)\/:\w+/g,
      (_, kind) => `${kind}/${ids[kind] ?? expect.fail(`Add a record for ${route}`)}`,
    );
    const response = await fetch(`${origin}${path}${query}`, {
      method,
      headers: { ...headers, ...(body && { 'content-type': 'application/json' }) },
      body: JSON.stringify(body),
    });
    const isStream = response.headers.get('content-type')?.includes('event-stream');
    return { status: response.status, text: isStream ? `${await response.body.cancel()}` : await response.text() };
  }
  const reads = guarded.filter((route) => route.startsWith('GET') && !/account|events|export|\/mcp$|usage/.test(route));
  const everything = () => Promise.all(reads.map((route) => send(operator, route)));
  const before = await everything();
  // The ids are real: their own workspace finds them.
  expect(reads.filter((_, index) => before[index].status !== 200)).toEqual([]);

  const faults = [];
  async function expectStatus(status, who, caller, route, query = '') {
    const answer = await send(caller, route, query);
    if (answer.status !== status) faults.push(`${route}, ${who}: ${answer.status} ${answer.text.slice(0, 120)}`);
  }
  for (const route of guarded) {
    await expectStatus(401, 'a stranger', stranger, route);
    await expectStatus(401, "the server's token", as({ token }), route);
    await expectStatus(401, 'a token in the query', stranger, route, `?token=${encodeURIComponent(operator.token)}`);
    await expectStatus(401, 'a cookie', { headers: { cookie: `better-auth.session_token=${operator.token}` } }, route);
    if (PERSONAL.includes(route)) continue;

    for (const other of [outsider, outsidersToken]) {
      await expectStatus(403, 'an outsider', as({ token: other.token, workspace: operator.workspace }), route);
    }
    // In their own workspace, the first one's ids name nothing. A secret's name is theirs to use too.
    if (OPERATORS.includes(route)) {
      await expectStatus(403, 'an owner', outsider, route);
    } else if (route.includes(':') && route !== 'PUT /api/secrets/:name') {
      if (route === 'DELETE /api/secrets/:name') await send(outsider, route);
      await expectStatus(route === 'POST /api/approvals/:id' ? 409 : 404, 'an outsider at home', outsider, route);
    } else if (route.startsWith('GET')) {
      expect((await send(outsider, route)).text.toLowerCase(), route).not.toContain(MARK.toLowerCase());
    } else {
      await send(outsider, route);
    }

    if (route.startsWith('GET')) continue;
    await expectStatus(403, "an owner's read-only token", viewersToken, route);
    if (!OWN_TOKENS.includes(route)) await expectStatus(403, 'a viewer', viewer, route);
  }
  await expectStatus(404, "a viewer, with another's token", viewer, 'DELETE /api/tokens/:id');
  await expectStatus(403, 'a viewer', viewer, 'GET /api/mcp');

  expect(faults).toEqual([]);
  expect(guarded.length).toBeGreaterThan(80);
  expect(await everything()).toEqual(before);
});

test('a route that nobody has listed needs a member to read and an editor to write', () => {
  expect(['GET', 'POST', 'DELETE'].map((method) => accessTo(method, `${method} /new`))).toEqual([
    'viewer',
    'editor',
    'editor',
  ]);
});
