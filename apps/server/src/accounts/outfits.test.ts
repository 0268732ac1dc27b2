import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { serveOAuthMcp } from '../../../../test/oauth-mcp-server.ts';
import { client, mockModel, serveInProcess } from '../api/client.fixture.ts';
import { ok, serveTeam } from './team.fixture.ts';

const skillNamed = (name) => `---\nname: ${name}\ndescription: How to ${name}\n---\nDo it.`;

const serverOnce = ({ call }, status) =>
  vi.waitUntil(
    async () => (await ok(call('GET', '/mcp-servers'))).servers.find((server) => server.status === status),
    20_000,
  );

test("a workspace has its own skills and secrets, and none of the operator's machine", async () => {
  const model = await mockModel([{ text: 'Hello.' }, { text: 'Hello.' }]);
  const tools = [{ name: 'operators_tool', description: 'Local', inputSchema: { type: 'object' }, callback: () => '' }];
  const { operator, invite, newWorkspace } = await serveTeam({ env: model.env, tools });
  const other = await newWorkspace('Other');
  await ok(operator.call('POST', '/skills', { text: skillNamed('operate') }));
  await ok(other.call('POST', '/skills', { text: skillNamed('draft') }));
  await ok(other.call('PATCH', '/skills/draft', { text: skillNamed('publish') }));
  await ok(other.call('PUT', '/secrets/THEIRS', { value: 'their-value', hosts: ['example.test'] }));

  for (const person of [operator, other]) await (await person.openPage()).ask('Hello');
  const offered = model.requests.map((sent) => JSON.stringify(sent).match(/operators_tool|How to \w+/g));
  expect(offered.map((names) => [...new Set(names)].sort())).toEqual([
    ['How to operate', 'operators_tool'],
    ['How to publish'],
  ]);
  expect(await ok(other.call('GET', '/workflow-resources'))).toMatchObject({ secret: ['THEIRS'], tool: [] });
  expect(await ok(operator.call('GET', '/workflow-resources'))).toMatchObject({ secret: [], tool: ['operators_tool'] });

  const notes = await serveOAuthMcp();
  const coOwner = await invite('Owner', 'owner');
  for (const [person, fields] of [
    [coOwner, { command: 'node' }],
    [coOwner, { url: notes.url }],
    [other, { command: 'node' }],
    [other, { url: notes.url, headers: { Home: `\${HOME}` } }],
  ]) {
    expect((await person.call('POST', '/mcp-servers', { name: 'notes', ...fields })).status).toBe(403);
  }
  await ok(other.call('POST', '/mcp-servers', { name: 'notes', url: notes.url }));
  expect((await other.call('PATCH', '/mcp-servers/notes', { command: 'node', url: '' })).status).toBe(403);
  expect((await serverOnce(other, 'failed')).error).toContain('private address');
  expect((await other.call('POST', '/mcp-servers/notes/sign-in')).status).toBe(502);
  expect(notes.state.requests).toBe(0);
});

test('published pages and webhooks work in any workspace', async () => {
  const { origin, newWorkspace, invite } = await serveTeam();
  const other = await newWorkspace('Other');
  const page = await other.openPage();
  await ok(page.edit({ op: 'insert', markup: '<Text>For everyone</Text>' }));
  const route = `/pages/${page.id}/publication`;
  const { offer } = await ok(other.call('GET', route));
  const { published } = await ok(other.call('PUT', route, offer));
  expect(await (await fetch(`${origin}${published.path}/page`)).text()).toContain('For everyone');

  const { id, hookPath } = await ok(other.call('POST', '/workflows', { name: 'Hook' }));
  const ops = [
    { op: 'add', id: 'heard', type: 'webhook' },
    { op: 'add', id: 'out', type: 'respond', after: 'heard', settings: { body: 'Heard' } },
  ];
  const { revision } = await ok(other.call('POST', `/workflows/${id}/edits`, { ops }));
  await ok(other.call('PUT', `/workflows/${id}/activation`, { revision }));
  expect(await (await fetch(`${origin}${hookPath}/heard`, { method: 'POST' })).json()).toBe('Heard');
  const viewer = await invite('Viewer', 'viewer', other);
  expect((await ok(viewer.call('GET', `/workflows/${id}`))).hookPath).toBe('');
});

test('a sign-in to a remote server survives a restart at any step, is encrypted, and is refreshed', async () => {
  const notes = await serveOAuthMcp();
  const env = { MORTISE_ALLOW_PRIVATE: '127.0.0.1' };
  const first = await serveTeam({ env });
  const before = await first.newWorkspace('Other');
  await ok(before.call('POST', '/mcp-servers', { name: 'notes', url: notes.url }));
  expect((await serverOnce(before, 'failed')).wantsSignIn).toBe(true);
  const { url } = await ok(before.call('POST', '/mcp-servers/notes/sign-in'));
  const { search: query } = new URL((await fetch(url, { redirect: 'manual' })).headers.get('location'));
  await first.stop();

  const second = await serveInProcess({ env, folder: first.folder });
  const owner = client({ ...before, origin: second.origin });
  expect((await owner.call('PUT', '/mcp-servers/notes/sign-in', { query: `${query}0` })).status).toBe(400);
  await ok(owner.call('PUT', '/mcp-servers/notes/sign-in', { query }));
  expect((await serverOnce(owner, 'connected')).wantsSignIn).toBeUndefined();

  notes.state.valid = '';
  const read = () => ok(owner.call('POST', '/apps/call', { server: 'notes', name: 'read' }));
  expect((await read()).content).toEqual([{ type: 'text', text: 'The notes' }]);
  expect(notes.state.issued).toBe(2);

  const operator = client({ origin: second.origin, token: before.token });
  await ok(operator.call('POST', '/mcp-servers', { name: 'notes', url: notes.url }));
  expect((await serverOnce(operator, 'failed')).wantsSignIn).toBe(true);
  await second.stop();
  expect(readFileSync(path.join(first.folder, 'mortise.db'), 'latin1')).not.toMatch(/access-token-|refresh-\d/);
});
