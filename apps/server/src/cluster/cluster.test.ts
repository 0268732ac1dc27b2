import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { MortiseServer, ServerConversation } from '@mortise/chat';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { serveModel } from '../../../../test/mock-endpoint.ts';
import { scratchFolder, startServer } from '../../../../test/mortise-process.ts';
import { describeWith } from '../../../../test/needs.ts';
import { createDatabase, query, startPostgres } from '../../../../test/postgres.ts';
import { call, client, edit, insertText, longAnswer } from '../api/client.fixture.ts';
import { LOG_TABLE, node, save, until, workflowClient } from '../workflows/api/workflows.fixture.ts';
import { LISTENER } from './postgres-notifier.ts';

const WIPE = `export const wipe = { name: 'wipe', description: 'Wipes', annotations: { destructiveHint: true }, callback: () => 'Gone.' };`;
const slowAnswer = { ...longAnswer, delayMs: 20 };

describeWith(['postgres'], 'three processes on one PostgreSQL', ({ postgres }) => {
  const replies = [];
  let [database, url, model, servers] = [];
  let [a, b, c] = [];

  beforeAll(async () => {
    [database, model] = await Promise.all([startPostgres(postgres), serveModel(replies)]);
    url = await createDatabase(database.url, 'team');
    // They start together on an empty database, each with a data folder of its own.
    servers = await Promise.all(
      [1, 2, 3].map(() => {
        const data = scratchFolder();
        mkdirSync(path.join(data, 'tools'));
        writeFileSync(path.join(data, 'tools/wipe.mjs'), WIPE);
        return startServer({ data, env: { DATABASE_URL: url } });
      }),
    );
    [a, b, c] = servers.map(client);
    await a.call('PUT', '/model', { kind: 'endpoint', baseUrl: model.baseUrl, model: 'scripted' });
  }, 120_000);
  afterAll(async () => {
    await Promise.all((servers ?? []).map(({ stop }) => stop('SIGKILL')));
    await Promise.all([database?.stop(), model?.close()]);
  });

  test('they share the token, the link, the model and secrets', async () => {
    expect(new Set(servers.map(({ token, url }) => token + new URL(url).hash)).size).toBe(1);
    expect((await b.call('GET', '/model')).body).toMatchObject({ state: 'ready', model: 'scripted' });
    await b.call('PUT', '/secrets/CRM', { value: 'hunter2', hosts: ['crm.test'] });
    expect(JSON.stringify((await c.call('GET', '/secrets')).body)).toMatch(/CRM.*crm.test/);
  });

  test('a change to a data folder that the others do not have is refused', async () => {
    const remove = async () => (await a.call('DELETE', '/skills/absent')).body.error.code;
    await expect.poll(remove).toBe('set_by_environment');
  });

  test("two people on one page see each other's edits, however large", async () => {
    const mine = await a.openPage();
    const theirs = await b.openPage(mine.id);
    await Promise.all([
      mine.edit(insertText('mine', 'Mine')),
      theirs.edit(insertText('theirs', 'Long. '.repeat(15_000))),
    ]);
    for (const { stream } of [mine, theirs]) await stream.until(() => stream.dataOf('commit').length === 2);
    expect(theirs.stream.dataOf('commit')).toEqual(mine.stream.dataOf('commit'));
  });

  test('a run is answered through a second process and stopped through a third, even as connections drop', async () => {
    replies.push(call('wipe'), slowAnswer);
    const page = await a.openPage();
    const { id, waitingFor } = await page.ask('Wipe it');
    expect((await b.call('POST', `/runs/${id}/answer`, { callId: waitingFor.call.id, answer: true })).status).toBe(204);
    await page.stream.until(() => page.stream.dataOf('agent').some(({ type }) => type === 'text'));

    await query(url, `select pg_terminate_backend(pid) from pg_stat_activity where application_name = '${LISTENER}'`);
    await c.call('POST', `/runs/${id}/cancel`);
    await page.stream.until(() => page.stream.turns()[0].end?.status === 'cancelled');
    const stored = await c.follow(page.conversationId);
    expect(page.stream.turns()).toEqual(stored.turns());
  });

  test.each([
    ['2025', {}],
    ['2026', { versionNegotiation: { mode: 'auto' } }],
  ])(
    'an MCP client of %s reads, edits and approves, with each request going to the next process',
    async (_, options) => {
      let count = 0;
      const transport = new StreamableHTTPClientTransport(new URL('/api/mcp', servers[0].origin), {
        requestInit: { headers: { authorization: `Bearer ${servers[0].token}` } },
        fetch: (_, request) => fetch(`${servers[count++ % 3].origin}/api/mcp`, request),
      });
      const mcp = new Client({ name: 'Outsider', version: '1' }, { ...options, capabilities: { elicitation: {} } });
      mcp.setRequestHandler('elicitation/create', () => ({ action: 'accept', content: { allow: true } }));
      await mcp.connect(transport);
      onTestFinished(() => mcp.close());
      const use = async (name, args = {}) => (await mcp.callTool({ name, arguments: args })).content[0].text;

      const page = await a.openPage();
      const read = await use('get_canvas_materials_page_schema', { pageId: page.id });
      const revision = transport.sessionId ? undefined : /revision: (\S+)$/.exec(read)[1];
      await use('diff_update_page_dsl', { pageId: page.id, revision, ops: [insertText('note', 'Hello')] });
      expect((await page.stream.until(() => page.stream.dataOf('commit')[0])).author.name).toBe('Outsider');
      for (const _ of servers) await expect.poll(async () => JSON.parse(await use('list_pages')).open).toBe(page.id);
      expect(await use('wipe')).toBe('Gone.');
    },
  );

  test('one is killed under load, and nothing is lost or doubled', { timeout: 150_000 }, async () => {
    const api = workflowClient(c);
    await api.ok('POST', '/tables/edits', { ops: [LOG_TABLE] });
    const work = await api.active(
      'Work',
      node('start', 'manual', {}, 'first'),
      save('first', { what: '{{input.n}} first' }, 'pause'),
      node('pause', 'delay', { seconds: 0.2 }, 'last'),
      save('last', { what: '{{input.n}} last' }),
    );
    const yearly = await api.active(
      'Tick',
      node('start', 'schedule', { cron: '0 0 1 1 *', timeZone: 'UTC' }, 'note'),
      save('note', { what: 'tick' }),
    );

    // A chat whose run is in the process that will die.
    const written = edit({ op: 'insert', markup: '<Text>Once</Text>' });
    replies.push(written, slowAnswer, written, { text: 'Finished.' });
    const page = await c.openPage();
    const alive = [...servers];
    const commits = [];
    const chat = new ServerConversation(balanced(alive), {
      open: { id: page.conversationId },
      onEvent: ({ event, data }) => event === 'commit' && commits.push(data.revision),
    });
    onTestFinished(() => chat.close());
    const lastTurn = () => chat.state.chat.turns.at(-1);
    await chat.send({ content: 'Write once' });
    await until(() => lastTurn()?.parts.some(({ type }) => type === 'text'));

    const [edits, runs] = [[], []];
    let [count, ticks, isLoading] = [0, 0, true];
    /** A request that the kill cuts off rejects with a TypeError. Any other failure is the server's. */
    const repeat = async (work) => {
      try {
        while (isLoading) await work(count++).then(() => sleep(40));
      } catch (error) {
        if (!(error instanceof TypeError)) throw error;
      }
    };
    const load = Promise.all([
      ...[a, b, c]
        .map(workflowClient)
        .flatMap(({ ok }) => [
          repeat((n) =>
            ok('POST', `/pages/${page.id}/edits`, { ops: [insertText(`n${n}`, 'Edit')] }).then(() =>
              edits.push(`n${n}`),
            ),
          ),
          repeat((n) => ok('POST', `${work.route}/runs`, { input: { n } }).then(({ id }) => runs.push(id))),
        ]),
      // A schedule fires once a minute at most, so each tick is brought forward when the last has been taken.
      repeat(async (n) => {
        const due = await query(
          url,
          `update mortise.workflow_schedules set next_at = ${n} where next_at > ${Date.now()} returning 1`,
        );
        ticks += due.length;
      }),
    ]);
    await until(() => runs.length >= 20 && ticks >= 2);
    await alive.shift().stop('SIGKILL');
    const before = { runs: runs.length, ticks };
    await until(() => runs.length >= before.runs + 10 && ticks >= before.ticks + 2);
    isLoading = false;
    await load;

    await until(() => lastTurn().end?.status === 'interrupted');
    await chat.continue(lastTurn().id, 'Continue');
    await until(() => lastTurn().end?.status === 'completed');
    const { page: document, revision } = await page.read();
    expect(JSON.stringify(document).match(/Once/g)).toHaveLength(1);
    expect(document.children.map(({ id }) => id)).toEqual(expect.arrayContaining(edits));
    expect(commits).toEqual(Array.from({ length: revision }, (_, index) => index + 1));
    expect(chat.state.chat.turns).toEqual((await b.follow(page.conversationId)).turns());

    const runsOf = async ({ route }) => (await api.ok('GET', `${route}/runs?limit=1000`)).runs;
    const unfinished = async () =>
      [...(await runsOf(work)), ...(await runsOf(yearly))].filter(({ status }) => status !== 'completed');
    await expect.poll(unfinished, { timeout: 60_000, interval: 200 }).toEqual([]);
    expect(await runsOf(yearly)).toHaveLength(ticks);
    const started = await runsOf(work);
    expect(started.map(({ id }) => id)).toEqual(expect.arrayContaining(runs));
    // A run whose acknowledgement was cut off may exist too, and must then be as whole as any other.
    const numbers = await Promise.all(started.map(async ({ id }) => (await api.read(id)).nodes[0].output.n));
    const rows = [...numbers.flatMap((n) => [`${n} first`, `${n} last`]), ...Array(ticks).fill('tick')];
    expect(await api.logged()).toEqual(rows.sort());
  });
});

/** Each request goes to the first of the servers, as the list then stands. */
function balanced(servers) {
  const server = new MortiseServer({ url: '', token: servers[0].token });
  server.request = (...request) =>
    new MortiseServer({ url: servers[0].origin, token: servers[0].token }).request(...request);
  return server;
}
