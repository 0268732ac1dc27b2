import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';

export const ROOT = path.resolve(import.meta.dirname, '../..');
export const LIBRARIES = readdirSync(path.join(ROOT, 'packages')).map((name) => path.join(ROOT, 'packages', name));

export const manifestOf = (folder) => JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));

/** Runs a program as from a terminal, without the test runner's NODE_ENV. Resolves with its stdout. */
export async function execute(program, args, cwd) {
  const env = { ...process.env, NODE_ENV: undefined };
  const { stdout } = await promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 26 }).catch((error) => {
    throw new Error(`${error.message}${error.stdout}`);
  });
  return stdout;
}

export const install = (args, cwd) => execute('npm', ['install', '--prefer-offline', '--no-audit', ...args], cwd);

/** Packs what is built already, as a new build would pull files from under other suites. */
export async function pack(folders, destination) {
  const packed = JSON.parse(await execute('npm', ['pack', '--json', '--ignore-scripts', ...folders], destination));
  return packed.map(({ name, filename, files }) => ({
    name,
    tarball: path.join(destination, filename),
    files: files.map((file) => file.path),
  }));
}
