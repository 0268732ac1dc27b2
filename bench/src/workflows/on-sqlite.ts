import { setTimeout as sleep } from 'node:timers/promises';
import { startServer, TOKEN } from '../built-server.js';
import { median } from '../median.js';

const STARTS = 40;
const IDLE_MS = 150;
const LOOPS = [1000, 10_000];

type Answer = {
  id: string;
  hookPath: string;
  status: string;
  total: number;
  runs: Answer[];
  nodes: { at: number }[];
  startedAt: number;
  endedAt: number | null;
};

/** The built `mortise serve`, over HTTP. */
export async function onSqlite(): Promise<void> {
  const { origin, close } = await startServer();
  async function send(method: string, route: string, body?: object): Promise<Answer> {
    const headers = { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' };
    const response = await fetch(origin + route, { method, headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(await response.text());
    return response.json() as Promise<Answer>;
  }
  async function activate(...nodes: object[]): Promise<Answer> {
    const workflow = await send('POST', '/api/workflows', {});
    await send('POST', `/api/workflows/${workflow.id}/edits`, { ops: nodes.map((node) => ({ op: 'add', ...node })) });
    return send('PUT', `/api/workflows/${workflow.id}/activation`, { revision: 1 });
  }

  try {
    const { id, hookPath } = await activate(
      { id: 'hook', type: 'webhook', next: 'reply' },
      { id: 'reply', type: 'respond', settings: { body: { status: 'seen' } } },
    );
    const [sentAt, answered]: [number[], number[]] = [[], []];
    while (sentAt.length < STARTS) {
      await sleep(IDLE_MS);
      const start = Date.now();
      if ((await send('POST', `${hookPath}/hook`, {})).status !== 'seen') throw new Error('The run did not answer.');
      answered.push(Date.now() - start);
      sentAt.push(start);
    }
    const begun: number[] = [];
    for (const [index, run] of (await send('GET', `/api/workflows/${id}/runs`)).runs.reverse().entries()) {
      const { nodes } = await send('GET', `/api/workflow-runs/${run.id}`);
      begun.push(Number(nodes[0]?.at) - Number(sentAt[index]));
    }
    console.log(`\n| ms from a webhook's request to an idle server | median of ${STARTS} | worst |\n|---|---|---|`);
    console.log(`| until the first node has run | ${median(begun)} | ${Math.max(...begun)} |`);
    console.log(`| until the respond node's answer is back | ${median(answered)} | ${Math.max(...answered)} |`);

    await send('POST', '/api/tables/edits', {
      ops: [{ op: 'create', table: 'items', fields: [{ name: 'n', type: 'number' }] }],
    });
    const bodies = {
      'sets a value': { type: 'set', settings: { values: { n: '{{each.item}}' } } },
      'adds a row': { type: 'table_write', settings: { table: 'items', values: { n: '{{each.item}}' } } },
    };
    console.log(
      `\n| a durable loop on SQLite, whose body | ${LOOPS.map((count) => `${count} items, s`).join(' | ')} |\n|---|---|---|`,
    );
    for (const [name, body] of Object.entries(bodies)) {
      const each = {
        id: 'each',
        type: 'loop',
        settings: { items: '{{input.items}}' },
        next: { each: 'body', done: [] },
      };
      const route = `/api/workflows/${(await activate({ id: 'start', type: 'manual', next: 'each' }, each, { id: 'body', ...body })).id}/runs`;
      const seconds: string[] = [];
      for (const length of LOOPS) {
        let run = await send('POST', route, { input: { items: Array.from({ length }, (_, n) => n) } });
        while (run.endedAt === null)
          run = (await sleep(200).then(() => send('GET', `${route}?limit=1`))).runs[0] ?? run;
        if (run.status !== 'completed') throw new Error(`The loop ended as ${JSON.stringify(run)}.`);
        seconds.push(((run.endedAt - run.startedAt) / 1000).toFixed(2));
      }
      console.log(`| ${name} | ${seconds.join(' | ')} |`);
    }
    const { total } = await send('POST', '/api/tables/query', { verb: 'list', table: 'items', limit: 1 });
    if (total !== LOOPS.reduce((sum, count) => sum + count)) throw new Error(`The loops added ${total} rows.`);
  } finally {
    await close();
  }
}
