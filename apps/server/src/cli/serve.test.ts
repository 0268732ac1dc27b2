import { once } from 'node:events';
import { mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runCli, scratchFolder, startCli, startServer } from '../../../../test/mortise-process.ts';
import { myToolSource } from '../agent/my-tool.fixture.ts';
import { call, client, edit, insertText, longAnswer, mockModel } from '../api/client.fixture.ts';
import { DEFAULT_PORT } from '../listen.ts';

test.each([
  ['SIGKILL', null],
  ['SIGTERM', 0],
])(
  'after %s in mid-turn, the edits and the conversation are there, and the next message works',
  async (signal, status) => {
    const replies = [
      edit(insertText('first', 'One')),
      longAnswer,
      edit(insertText('second', 'Two')),
      { text: 'Done.' },
    ];
    const { env, requests } = await mockModel(replies, { delayMs: 2 });
    const first = await startServer({ env });
    const before = await client(first).openPage();
    await before.send('Add the first');
    await before.stream.until(() => before.stream.dataOf('agent').some(({ type }) => type === 'text'));
    expect((await first.stop(signal)).status).toBe(status);
    await before.stream.closed;

    const second = await startServer({ env, data: first.data });
    expect(second.token).toBe(first.token);
    expect(new URL(second.url).hash).not.toBe(new URL(first.url).hash);
    const page = await client(second).openPage(before.id);
    expect(page.stream.turns()).toMatchObject([
      {
        request: { content: 'Add the first' },
        end: { status: 'interrupted', changes: [{ id: 'first' }], modelCalls: 2 },
      },
    ]);

    // A tab that stayed open picks up where it was, and arrives at the same chat.
    const after = before.stream.items.findLast(({ id }) => id).id;
    before.stream.items.push(...(await client(second).follow(page.conversationId, `after=${after}`)).items);
    expect(before.stream.turns()).toEqual(page.stream.turns());

    expect((await page.ask('Add the second')).end.status).toBe('completed');
    expect((await page.read()).page.children.map(({ id }) => id)).toEqual(['first', 'second']);
    expect(JSON.stringify(requests.at(-1))).toContain('Add the first');
  },
);

test('the data folder is private, has one owner, and lends its model to "run"', async () => {
  const server = await startServer({ data: path.join(scratchFolder(), 'new') });
  const { baseUrl } = await mockModel([{ text: 'Hello.' }], { apiKey: 'saved-key' });
  await client(server).call('PUT', '/model', { kind: 'endpoint', baseUrl, model: 'scripted', apiKey: 'saved-key' });

  const second = await runCli(['serve', '--port', '0', '--data', server.data]);
  expect(second).toMatchObject({ status: 1, stderr: expect.stringContaining('Another Mortise server') });
  expect((await runCli(['run', 'Hi', '--data', server.data])).stdout).toBe('Hello.\nNo changes.\n');

  const shared = ['.', ...readdirSync(server.data)].filter(
    (name) => statSync(path.join(server.data, name)).mode & 0o077,
  );
  expect(shared).toEqual([]);
  const { stdout, stderr } = await server.stop('SIGINT');
  expect(stdout + stderr).not.toContain(server.token);
});

test('a tool dropped into tools/ runs with no other step, and is listed as a change', async () => {
  const data = scratchFolder();
  mkdirSync(path.join(data, 'tools'));
  writeFileSync(path.join(data, 'tools/my-tool.ts'), myToolSource);
  const { env, requests } = await mockModel([call('my_tool', { param1: 'shout' }), { text: 'Done.' }]);
  const page = await client(await startServer({ env, data })).openPage();
  expect((await page.ask('Use my tool')).end.changes).toEqual([{ action: 'ran', subject: '我的工具' }]);
  expect(JSON.parse(requests[1].messages.at(-1).content)).toEqual({ status: 'success', data: 'SHOUT' });
});

test('a busy port is passed over only if nobody asked for it', async () => {
  const squatter = createServer().listen(DEFAULT_PORT, '127.0.0.1');
  onTestFinished(() => squatter.close());
  // If something else has the port already, that does as well.
  await once(squatter, 'listening').catch(() => {});
  const [, port] = await startCli([]).printed(/127\.0\.0\.1:(\d+)\//);
  expect(Number(port)).not.toBe(DEFAULT_PORT);
  expect(await runCli(['--port', port])).toMatchObject({ status: 1, stderr: expect.stringContaining('is in use') });
});
