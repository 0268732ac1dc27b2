import { execFile } from 'node:child_process';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { build } from 'vite';
import { median } from '../median.js';

const ROUNDS = 3;
const MODULES = { Mortise: './server/mortise.js', DBOS: './dbos.js' };

const root = path.resolve(import.meta.dirname, '../../..');

export async function besideDbos(): Promise<void> {
  // The server has no library build, so the parts that are measured are bundled as its command is.
  const outDir = path.join(import.meta.dirname, 'server');
  const input = ['bench/src/workflows/server/mortise.ts', 'test/postgres.ts'].map((file) => path.join(root, file));
  const configFile = path.join(root, 'apps/server/vite.config.ts');
  await build({ configFile, logLevel: 'error', build: { ssr: true, outDir, rolldownOptions: { input } } });
  const { startPostgres } = await import(pathToFileURL(path.join(outDir, 'postgres.js')).href);

  const cluster: { url: string; stop(): Promise<void> } = await startPostgres();
  const rates = { Mortise: [] as Record<string, number>[], DBOS: [] as Record<string, number>[] };
  try {
    for (let round = 0; round < ROUNDS; round++) {
      for (const name of ['Mortise', 'DBOS'] as const) {
        const args = [path.join(import.meta.dirname, 'measure.js'), MODULES[name], cluster.url];
        const { stdout } = await promisify(execFile)(process.execPath, args);
        rates[name].push(JSON.parse(stdout.trim().split('\n').at(-1) ?? ''));
      }
    }
  } finally {
    await cluster.stop();
  }

  console.log(`| runs a second on PostgreSQL, median of ${ROUNDS} | Mortise | DBOS | ratio |\n|---|---|---|---|`);
  for (const callers of Object.keys(rates.DBOS[0] ?? {})) {
    const [ours = 0, theirs = 0] = [rates.Mortise, rates.DBOS].map((all) =>
      median(all.map((rate) => rate[callers] ?? 0)),
    );
    console.log(`| ${callers} at a time | ${ours.toFixed(0)} | ${theirs.toFixed(0)} | ${(ours / theirs).toFixed(1)} |`);
  }
}
