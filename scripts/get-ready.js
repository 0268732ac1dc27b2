// Installs and builds whatever is out of date, so that `npm start` and `npm test` work in a fresh clone.
// An argument names a script that builds only a part.
// It runs before anything is installed, hence plain JavaScript with no dependencies.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';

const BUILD_INPUTS = ['packages', 'apps', 'package.json', 'package-lock.json', 'tsconfig.library.json'];
const NOT_AN_INPUT = /^(node_modules|dist)$|\.(test|fixture)\./;
const BUILD_STAMP = 'dist/.built';
/** npm hands its options down to scripts. These would turn `npm ci` or `npm run` here into something else. */
const CALLERS_OPTION =
  /^npm_config_(global|location|dry_run|workspaces?|include_workspace_root|install_(links|strategy)|allow_scripts)$/i;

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
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !CALLERS_OPTION.test(name)));
  const { status, stdout, stderr } = spawnSync(command, { shell: true, env, encoding: 'utf8' });
  if (status === 0) return;
  console.error(`${stdout}${stderr}\n"${command}" failed.`);
  process.exit(1);
}

process.chdir(path.dirname(import.meta.dirname));

if (changedAt('package-lock.json') > changedAt('node_modules/.package-lock.json')) {
  run('Installing dependencies…', 'npm ci --include=dev');
}
if (Math.max(...BUILD_INPUTS.map(changedAt)) > changedAt(BUILD_STAMP)) {
  const part = process.argv[2];
  run('Building…', `npm run ${part ?? 'build'}`);
  if (!part) writeFileSync(BUILD_STAMP, '');
}
