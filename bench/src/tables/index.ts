// One table of 100,000 rows in the built server, asked over HTTP as the studio's grid asks it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { median } from '../median.js';

const ROWS = 100_000;
const ROUNDS = 7;
const TOKEN = 'the-token-of-this-benchmark';
const CITIES = ['Lyon', '杭州', 'Austin', '深圳', 'Osaka'];

const list = { verb: 'list', table: 'sales', limit: 100 };
const QUERIES = {
  'first page': list,
  'last page': { ...list, offset: ROWS - 100 },
  'sorted by a number': { ...list, sort: 'amount', descending: true },
  'sorted by text, middle page': { ...list, sort: 'name', offset: ROWS / 2 },
  'search, 20,000 found': { ...list, search: '杭州' },
  'search, one found': { ...list, search: 'c77777@' },
  'sum by month': { verb: 'summarise', table: 'sales', measure: 'sum', field: 'amount', by: 'day', period: 'month' },
};

const data = mkdtempSync(path.join(tmpdir(), 'mortise-bench-'));
const command = path.join(import.meta.dirname, '../../../bin/mortise.js');
const server = spawn(process.execPath, [command, 'serve', '--port', '0', '--data', data], {
  env: { MORTISE_TOKEN: TOKEN },
  stdio: ['ignore', 'pipe', 'inherit'],
});
try {
  const origin = await printedOrigin();
  const timings = new Map<string, { wall: number; cpu: number }[]>();
  const time = async (name: string, route: string, body?: object): Promise<void> => {
    const headers = { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' };
    const request = { method: body ? 'POST' : 'GET', headers, body: JSON.stringify(body) };
    const [wall, cpu] = [performance.now(), serverCpuMs()];
    const response = await fetch(`${origin}/api/tables${route}`, request);
    const answer = await response.text();
    if (!response.ok) throw new Error(`${name}: ${answer}`);
    timings.set(name, [...(timings.get(name) ?? []), { wall: performance.now() - wall, cpu: serverCpuMs() - cpu }]);
  };

  await time('import the CSV, once', '/import', { table: 'sales', csv: sales() });
  for (let round = 1; round <= ROUNDS; round++) {
    for (const [name, query] of Object.entries(QUERIES)) await time(name, '/query', query);
    await time('edit a cell', '/edits', {
      ops: [{ op: 'update', table: 'sales', rows: [{ id: 500, amount: round }] }],
    });
  }
  await time('export the CSV, once', '/sales/csv');

  console.log(`| ${ROWS} rows, median of ${ROUNDS} | ms | server CPU ms |\n|---|---|---|`);
  for (const [name, runs] of timings) {
    const [wall, cpu] = [median(runs.map((run) => run.wall)), median(runs.map((run) => run.cpu))];
    console.log(`| ${name} | ${wall.toFixed(0)} | ${Number.isNaN(cpu) ? '' : cpu.toFixed(0)} |`);
  }
} finally {
  if (server.kill()) await once(server, 'exit');
  rmSync(data, { recursive: true });
}

async function printedOrigin(): Promise<string> {
  for await (const line of createInterface(server.stdout)) {
    const [origin] = /http:\/\/[^/\s]+/.exec(line) ?? [];
    if (origin) return origin;
  }
  throw new Error('The server did not start.');
}

/** Of its main thread, which other work on the machine hardly changes. Only Linux tells. */
function serverCpuMs(): number {
  const file = `/proc/${server.pid}/schedstat`;
  return existsSync(file) ? Number.parseInt(readFileSync(file, 'utf8'), 10) / 1e6 : Number.NaN;
}

function sales(): string {
  const lines = Array.from({ length: ROWS }, (_, index) => {
    const scattered = (index * 7919) % ROWS;
    const day = new Date(Date.UTC(2025, 0, 1 + (scattered % 730))).toISOString().slice(0, 10);
    return `Customer ${scattered},c${index}@example.com,${CITIES[index % 5]},${((index * 104_729) % ROWS) / 100},${day},${index % 3 === 0}`;
  });
  return ['name,email,city,amount,day,paid', ...lines].join('\n');
}
