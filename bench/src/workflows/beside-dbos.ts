import { execFile } from 'node:child_process';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { build } from 'vite';

const root = path.resolve(import.meta.dirname, '../../..');

export async function besideDbos(): Promise<void> {
  // The server has no library build, so the parts that are measured are bundled as its command is.
  const outDir = path.join(import.meta.dirname, 'server');
  const input = ['bench/src/workflows/server/mortise.ts', 'test/postgres.ts'].map((file) => path.join(root, file));
  const configFile = path.join(root, 'apps/server/vite.config.ts');
  await build({ configFile, logLevel: 'error', build: { ssr: true, outDir, rolldownOptions: { input } } });
  const { startPostgres } = await import(pathToFileURL(path.join(outDir, 'postgres.js')).href);

  const cluster: { url: string; stop(): Promise<void> } = await startPostgres();
  async function measure(module: string): Promise<Record<string, number>> {
    const args = [path.join(import.meta.dirname, 'measure.js'), module, cluster.url];
    const { stdout } = await promisify(execFile)(process.execPath, args);
    return JSON.parse(stdout.trim().split('\n').at(-1) ?? '');
  }
  try {
    const [dbos, mortise] = [await measure('./dbos.js'), await measure('./server/mortise.js')];
    console.log('| runs a second on PostgreSQL | Mortise | DBOS | ratio |\n|---|---|---|---|');
    for (const [callers, theirs] of Object.entries(dbos)) {
      const ours = mortise[callers] ?? 0;
      console.log(
        `| ${callers} at a time | ${ours.toFixed(0)} | ${theirs.toFixed(0)} | ${(ours / theirs).toFixed(1)} |`,
      );
    }
  } finally {
    await cluster.stop();
  }
}
