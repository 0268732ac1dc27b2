import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { runCli, scratchFolder } from '../../../../test/mortise-process.ts';
import { describeWith } from '../../../../test/needs.ts';
import { createDatabase, query, startPostgres } from '../../../../test/postgres.ts';
import { accountOf, serveTeam } from '../accounts/team.fixture.ts';
import { call, client, insertText, mockModel, serveInProcess } from '../api/client.fixture.ts';
import { LOG_TABLE, node, save, workflowClient } from '../workflows/api/workflows.fixture.ts';
import { backup, restore } from './command.ts';

const scratch = (name) => path.join(scratchFolder(), name);
const linesOf = (file) => gunzipSync(readFileSync(file)).toString().trimEnd().split('\n');

/** A command in this process, on a data folder or on a database. */
function on(store, command, file) {
  const isUrl = store.startsWith('postgres:');
  vi.stubEnv('DATABASE_URL', isUrl ? store : '');
  vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => vi.unstubAllEnvs());
  return command({ file, data: isUrl ? undefined : store });
}

describeWith(['postgres'], 'backup and restore', ({ postgres }) => {
  let database: Awaited<ReturnType<typeof startPostgres>>;
  const file = scratch('first.backup');
  beforeAll(async () => {
    database = await startPostgres(postgres);
  });
  afterAll(() => database?.stop());

  test('everything moves from a running SQLite to PostgreSQL and back, and what waited goes on', async () => {
    const tools = [{ name: 'wipe', description: 'Wipes', needsApproval: true, callback: () => 'Gone.' }];
    const model = await mockModel([call('wipe'), { text: 'Wiped.' }]);
    const laptop = await serveInProcess({ tools });
    const { ok, active, inbox } = workflowClient(laptop);
    await ok('PUT', '/model', { kind: 'endpoint', baseUrl: model.baseUrl, model: 'scripted' });
    await ok('PUT', '/secrets/CRM', { value: 'hunter2', hosts: ['crm.test'] });
    await ok('POST', '/tables/edits', { ops: [{ ...LOG_TABLE, rows: Array(450).fill({ what: 'old' }) }] });
    const page = await laptop.openPage();
    await page.edit(insertText('note', '张伟 😀'));
    const turn = await page.ask('Wipe\u2028it \0');
    const workflow = await active(
      'Ask',
      node('start', 'manual', {}, 'before'),
      save('before', { what: 'before' }, 'ask'),
      node('ask', 'approval', { message: 'Go?' }, { approved: 'after', rejected: [] }),
      save('after', { what: 'after' }),
    );
    const runId = await workflow.start();
    const [asked] = await inbox(1);
    await workflowClient(laptop).reached(runId, 'waiting');
    await laptop.stop();
    const editor = await (await serveTeam({ tools, folder: laptop.folder })).invite('Editor', 'editor');
    expect(await runCli(['backup', file, '--data', laptop.folder])).toMatchObject({ status: 0 });
    expect(statSync(file).mode & 0o077).toBe(0);

    const url = await createDatabase(database.url, 'team');
    expect(await runCli(['restore', file], { env: { DATABASE_URL: url } })).toMatchObject({ status: 0, stderr: '' });
    const [second, third, folder] = [scratch('second'), scratch('third'), scratch('data')];
    await on(url, backup, second);
    await on(folder, restore, second);
    await on(folder, backup, third);
    // PostgreSQL writes a row's cells with spaces.
    const content = (file) =>
      linesOf(file)
        .slice(1)
        .map((line) => line.replaceAll('\\": ', '\\":'))
        .sort();
    expect(content(third)).toEqual(content(file));
    await expect(on(folder, restore, file)).rejects.toThrow(/holds data.*pages/);
    await expect(on(url, restore, file)).rejects.toThrow(/holds data.*pages/);

    const { origin } = await serveInProcess({ tools, env: { DATABASE_URL: url } });
    const team = client({ origin, token: editor.token, workspace: editor.workspace });
    const { email, password } = accountOf('Editor');
    expect((await team.call('POST', '/session', { email, password })).status).toBe(200);
    await expect(on(url, restore, file)).rejects.toThrow('Stop it first');
    const moved = await team.openPage(page.id);
    expect(moved.stream.items).toEqual(
      expect.arrayContaining(page.stream.items.filter(({ event }) => event === 'commit')),
    );
    await team.call('POST', `/runs/${turn.id}/answer`, { callId: turn.waitingFor.call.id, answer: true });
    await moved.stream.until(() => moved.stream.turns()[0].end?.status === 'completed');
    const api = workflowClient(team);
    await api.ok('POST', `/approvals/${asked.id}`, { approved: true });
    await api.reached(runId, 'completed');
    expect((await api.logged()).filter((what) => what !== 'old')).toEqual(['after', 'before']);
    expect((await runCli(['secret'], { env: { DATABASE_URL: url } })).stdout).toBe('CRM: https://crm.test\n');
  });

  const changed = (change) => () => gzipSync(change(linesOf(file)).join('\n'));
  test.each([
    ['is cut short', () => readFileSync(file).subarray(0, -20), 'damaged'],
    ['has a changed byte', () => readFileSync(file).map((byte, at) => (at === 900 ? byte ^ 1 : byte)), 'damaged'],
    ['is empty', () => '', 'damaged'],
    ['is something else', () => 'A shopping list', 'not a file from'],
    ['lacks a row', changed((lines) => lines.toSpliced(-3, 1)), 'part of it is missing'],
    ['names another file', changed((lines) => lines.with(1, '{"setting":"mcp.json","text":""}')), 'line 2'],
    ['is newer', changed((lines) => lines.with(0, '{"backupOf":"mortise","storeVersion":999}')), 'newer Mortise'],
  ])('a backup that %s is refused before anything is made', async (_, bytes, says) => {
    const [bad, folder] = [scratch('bad'), scratch('data')];
    writeFileSync(bad, bytes());
    await expect(on(folder, restore, bad)).rejects.toThrow(says);
    expect(existsSync(folder)).toBe(false);
  });

  test('a row that the database refuses takes back all the others', async () => {
    const bad = scratch('bad');
    writeFileSync(
      bad,
      changed((lines) =>
        lines
          .with(-2, '{"table":"pages","columns":["id"]}')
          .toSpliced(-1, 1, '["a"]', `{"entries":${lines.length - 1}}`),
      )(),
    );
    await expect(on(database.url, restore, bad)).rejects.toThrow(/null value.*Nothing was changed/);
    expect(await query(database.url, `select from pg_namespace where nspname like 'mortise%'`)).toEqual([]);
  });

  test('a backup overwrites no file, and invents no store', async () => {
    await expect(on(scratchFolder(), backup, scratch('new'))).rejects.toThrow('no store there');
    await expect(on(database.url, backup, scratch('new'))).rejects.toThrow('no store there');
    await expect(on(new URL('team', database.url).href, backup, file)).rejects.toThrow('exists already');
  });
});
