// One table of 100,000 rows in the built server, asked over HTTP as the studio's grid asks it.
import { startServer } from '../built-server.ts';
import { median } from '../median.js';

const ROWS = 100_000;
const ROUNDS = 7;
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

const server = await startServer();
try {
  const timings = new Map<string, { wall: number; cpu: number }[]>();
  const time = async (name: string, route: string, body?: object): Promise<void> => {
    const [wall, cpu] = [performance.now(), server.cpuMs()];
    await server.call(`/tables${route}`, body);
    timings.set(name, [...(timings.get(name) ?? []), { wall: performance.now() - wall, cpu: server.cpuMs() - cpu }]);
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
  await server.close();
}

function sales(): string {
  const lines = Array.from({ length: ROWS }, (_, index) => {
    const scattered = (index * 7919) % ROWS;
    const day = new Date(Date.UTC(2025, 0, 1 + (scattered % 730))).toISOString().slice(0, 10);
    return `Customer ${scattered},c${index}@example.com,${CITIES[index % 5]},${((index * 104_729) % ROWS) / 100},${day},${index % 3 === 0}`;
  });
  return ['name,email,city,amount,day,paid', ...lines].join('\n');
}
