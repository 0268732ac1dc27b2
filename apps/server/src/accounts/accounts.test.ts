import { once } from 'node:events';
import { request } from 'node:http';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { runCli } from '../../../../test/mortise-process.ts';
import { describeWith } from '../../../../test/needs.ts';
import { freePort, startPostgres } from '../../../../test/postgres.ts';
import { client, edit, insertText, mockModel, serveInProcess } from '../api/client.fixture.ts';
import { accountOf, claim, ok, PASSWORD, serveTeam } from './team.fixture.ts';

const statusOf = async (answer) => (await answer).status;

/** `fetch` does not let a caller choose the Host header. */
async function get({ origin }, headers) {
  const [response] = await once(request(`${origin}/api/access`, { headers, agent: false }).end(), 'response');
  return response.resume();
}

test("claiming needs the server's token and keeps the laptop's data, and then loopback is no way round", async () => {
  const laptop = await serveInProcess();
  expect(await ok(laptop.call('GET', '/access'))).toEqual({ accounts: 'none' });
  await ok(laptop.call('POST', '/pages', { name: 'From the laptop' }));
  await laptop.stop();

  const open = await serveInProcess({ folder: laptop.folder, host: '0.0.0.0' });
  expect(await statusOf(open.call('GET', '/pages'))).toBe(401);
  expect(await statusOf(open.call('POST', '/claim', { token: 'a guess', ...accountOf('Early') }))).toBe(403);
  const { operator } = await claim(open);
  expect(await statusOf(open.call('POST', '/claim', { token: open.token, ...accountOf('Late') }))).toBe(403);
  expect(await statusOf(open.call('POST', '/session', accountOf('Late')))).toBe(403);
  await open.stop();

  const again = await serveInProcess({ folder: laptop.folder });
  expect(again.url).not.toContain('#code');
  expect(await statusOf(again.call('GET', '/pages'))).toBe(401);
  const { pages } = await ok(client({ ...again, token: operator.token }).call('GET', '/pages'));
  expect(pages.map(({ name }) => name)).toEqual(['From the laptop']);

  const { email } = accountOf('Operator');
  const { stdout } = await runCli(['password', email.toUpperCase(), '--data', laptop.folder]);
  expect(await statusOf(client({ ...again, token: operator.token }).call('GET', '/pages'))).toBe(401);
  expect(await statusOf(again.call('POST', '/session', { email, password: PASSWORD }))).toBe(403);
  await ok(again.call('POST', '/session', { email, password: stdout.trim().split(/\s/).at(-1) }));
});

test('a server answers to its public name, or to an address, and to no other site', async () => {
  const proxied = await serveInProcess({ publicUrl: 'https://studio.example.test', port: await freePort() });
  expect(proxied.url).toMatch(/^https:\/\/studio.example.test\/#code=/);
  expect(await ok(proxied.call('GET', '/access'))).toEqual({ accounts: 'unclaimed' });
  const origin = 'https://studio.example.test';
  for (const host of ['studio.example.test', '127.0.0.1:4310']) {
    const { statusCode, headers } = await get(proxied, { host, origin });
    expect(statusCode).toBe(200);
    expect(headers['content-security-policy']).toContain(`frame-src ${origin}/frame/`);
  }
  for (const headers of [
    { host: 'other.test', 'x-forwarded-host': 'studio.example.test' },
    { host: 'studio.example.test', origin: 'http://studio.example.test' },
    { host: 'studio.example.test', origin: 'null' },
  ]) {
    expect((await get(proxied, headers)).statusCode).toBe(403);
  }

  const open = await serveInProcess({ host: '0.0.0.0' });
  expect((await get(open, { host: '192.0.2.7:4310', origin: 'http://192.0.2.7:4310' })).statusCode).toBe(200);
  expect((await get(open, { host: 'other.test:4310' })).statusCode).toBe(403);
});

test("a viewer reads in a run who approved it, and not the webhook's address", async () => {
  const { origin, operator, invite } = await serveTeam();
  const [editor, viewer] = [await invite('Editor', 'editor'), await invite('Viewer', 'viewer')];
  const path = `/workflows/${(await ok(operator.call('POST', '/workflows', { name: 'Orders' }))).id}`;
  const ops = [
    { op: 'add', id: 'order', type: 'webhook', next: 'ask' },
    { op: 'add', id: 'ask', type: 'approval', settings: { message: 'Pay?' }, next: { approved: [], rejected: [] } },
  ];
  await ok(operator.call('POST', `${path}/edits`, { ops }));
  const { revision, hookPath } = await ok(operator.call('GET', path));
  await ok(operator.call('PUT', `${path}/activation`, { revision }));
  const headers = { 'x-original-uri': `${hookPath}/order`, 'x-shop': 'north' };
  const { runId } = await (await fetch(`${origin}${hookPath}/order`, { method: 'POST', headers })).json();

  const inbox = async () => (await ok(editor.call('GET', '/approvals'))).approvals;
  await expect.poll(inbox, { timeout: 20_000 }).toHaveLength(1);
  await ok(editor.call('POST', `/approvals/${(await inbox())[0].id}`, { approved: true, by: 'Operator' }));
  const read = () => ok(viewer.call('GET', `/workflow-runs/${runId}`));
  await expect.poll(read, { timeout: 20_000 }).toMatchObject({ status: 'completed' });
  const { nodes } = await read();
  expect(nodes).toMatchObject([{ output: { headers: { 'x-shop': 'north' } } }, { output: { by: 'Editor' } }]);
  expect(JSON.stringify(nodes)).not.toContain(hookPath);
});

/** `serve` answers a claimed server and, where processes share a store, another through which `owner` acts. */
function teamwork(serve) {
  test('members come and go, and their tokens, streams and names follow', async () => {
    const { env } = await mockModel([edit(insertText('b', 'By the agent')), { text: 'Done.' }]);
    const { stranger, operator, owner, invite, as, newWorkspace } = await serve(env);
    const editor = await invite('Editor', 'editor');

    const { secret } = await ok(owner.call('POST', '/invitations', { name: 'Once', role: 'viewer' }));
    const offer = await ok(stranger.call('POST', '/invitations/preview', { secret }));
    expect(offer).toEqual({ workspace: 'Operator', role: 'viewer', by: 'Operator' });
    const racers = ['One', 'Two'].map(accountOf);
    const raced = racers.map((account) => statusOf(stranger.call('POST', '/invitations/accept', { secret, account })));
    expect((await Promise.all(raced)).sort()).toEqual([200, 404]);
    const signIns = racers.map((account) => statusOf(stranger.call('POST', '/session', account)));
    expect((await Promise.all(signIns)).sort()).toEqual([200, 403]);

    const page = await editor.openPage();
    await ok(page.edit(insertText('a', 'By hand')));
    await ok(owner.call('POST', `/pages/${page.id}/edits`, { ops: [insertText('c', 'By another hand')] }));
    await page.ask('Add a line');
    const { versions } = await ok(owner.call('GET', `/pages/${page.id}/history`));
    expect(versions.map(({ author }) => `${author.kind} ${author.member}`)).toEqual([
      'agent Editor',
      'person Operator',
      'person Editor',
    ]);

    expect(await statusOf(editor.call('POST', '/tokens', { name: 'Too strong', role: 'owner' }))).toBe(403);
    const script = as({ token: (await ok(editor.call('POST', '/tokens', { name: 'CI', role: 'editor' }))).secret });
    await ok(script.call('POST', '/pages'));
    expect(await statusOf(script.call('POST', '/tokens', { name: 'Successor', role: 'viewer' }))).toBe(403);
    expect(await statusOf(editor.call('POST', '/workspaces', { name: 'Mine' }))).toBe(403);
    expect(await ok(editor.call('GET', '/model'))).not.toHaveProperty('baseUrl');

    await ok(owner.call('PATCH', `/members/${editor.id}`, { role: 'viewer' }));
    await page.stream.closed;
    expect(await statusOf(script.call('POST', '/pages'))).toBe(403);
    const streams = [await editor.follow(page.conversationId), await script.follow(page.conversationId)];
    await ok(owner.call('DELETE', `/members/${editor.id}`));
    await Promise.all(streams.map(({ closed }) => closed));
    expect(await statusOf(editor.call('GET', '/pages'))).toBe(403);
    expect(await statusOf(script.call('GET', '/pages'))).toBe(401);

    const { id } = await ok(operator.call('GET', '/account'));
    for (const only of [operator, await newWorkspace('Second')])
      expect(await statusOf(only.call('DELETE', `/members/${id}`))).toBe(422);

    const change = { current: PASSWORD, password: 'another password' };
    const renewed = as(await ok(editor.call('PUT', '/account/password', change)));
    expect(await statusOf(editor.call('GET', '/account'))).toBe(401);
    await ok(renewed.call('DELETE', '/session'));
    expect(await statusOf(renewed.call('GET', '/account'))).toBe(401);
  });
}

describe('on SQLite', () =>
  teamwork(async (env) => {
    const team = await serveTeam({ env });
    return { ...team, owner: team.operator };
  }));

describeWith(['postgres'], 'on PostgreSQL, through two servers', ({ postgres }) => {
  let database: Awaited<ReturnType<typeof startPostgres>>;
  beforeAll(async () => {
    database = await startPostgres(postgres);
  });
  afterAll(() => database.stop());

  teamwork(async (model) => {
    const env = { ...model, DATABASE_URL: database.url };
    // It starts on loopback before there are accounts, and must notice the claim.
    const other = await serveInProcess({ env });
    const team = await serveTeam({ env });
    expect(await statusOf(other.call('GET', '/pages'))).toBe(401);
    return { ...team, owner: client({ origin: other.origin, token: team.operator.token }) };
  });
});
