// Installs and builds whatever is out of date, so that `npm start` and `npm test` work in a fresh clone.
// It runs before anything is installed, hence plain JavaScript with no dependencies.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';

const BUILD_INPUTS = ['packages', 'apps', 'package.json', 'package-lock.json', 'tsconfig.library.json'];
const NOT_AN_INPUT = /^(node_modules|dist)$|\.(test|fixture)\./;
const BUILD_STAMP = 'dist/.built';

/**
 * When a file, or anything in a folder, last changed; 0 if it does not exist.
 * @param {string} file
 * @returns {number}
 */
function changedAt(file) {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0;
  const names = readdirSync(file).filter((name) => !NOT_AN_INPUT.test(name));
  return Math.max(stats.mtimeMs, ...names.map((name) => changedAt(path.join(file, name))));
}

/**
 * Runs a command, and shows its output only if it fails.
 * @param {string} notice
 * @param {string} command
 */
function run(notice, command) {
  console.error(notice);
  const { status, stdout, stderr } = spawnSync(command, { shell: true, encoding: 'utf8' });
  if (status === 0) return;
  console.error(`${stdout}${stderr}\n"${command}" failed.`);
  process.exit(1);
}

process.chdir(path.dirname(import.meta.dirname));

if (changedAt('package-lock.json') > changedAt('node_modules/.package-lock.json')) {
  run('Installing dependencies…', 'npm ci --include=dev');
}
if (Math.max(...BUILD_INPUTS.map(changedAt)) > changedAt(BUILD_STAMP)) {
  run('Building…', 'npm run build');
  writeFileSync(BUILD_STAMP, '');
}
