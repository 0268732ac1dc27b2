// Sends each request of a set through the built `mortise run`, and judges the file that results.
// Usage: MORTISE_MODEL=model.gguf node evals/local-model/run.js tuning|held-out
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { casesOf, judge } from './judge.js';

const command = path.join(import.meta.dirname, '../../bin/mortise.js');
const set = await import(`./${process.argv[2] ?? 'tuning'}.js`);
const folder = mkdtempSync(path.join(tmpdir(), 'mortise-eval-'));
const file = path.join(folder, 'page.json');
const totals = {};

for (const one of casesOf(set)) {
  writeFileSync(file, JSON.stringify(one.before));
  const started = performance.now();
  const { stdout } = spawnSync(process.execPath, [command, 'run', one.request, '--page', file, '--json']);
  const seconds = Math.round((performance.now() - started) / 1000);
  const { status, modelCalls } = JSON.parse(stdout);
  const verdict = judge(one, JSON.parse(readFileSync(file, 'utf8')));

  totals[one.kind] ??= { right: 0, unchanged: 0, wrong: 0 };
  totals[one.kind][verdict] += 1;
  console.log(`${verdict.padEnd(9)} ${one.request} (${status}, ${modelCalls} calls, ${seconds} s)`);
}
rmSync(folder, { recursive: true });
console.table(totals);
