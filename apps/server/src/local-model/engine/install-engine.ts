import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import { AgentError, messageOf } from '@mortise/agent';
import { cachePath, type LocalModelOptions } from '../preparation.ts';
import { buildsFor, thisMachine } from './builds.ts';

export const ENGINE_VERSION = '3.22.3';

// The engine lists every build as optional (810 MB on Linux), and its install script would compile one.
const NPM_INSTALL =
  'install --prefix . --omit=optional --omit=peer --ignore-scripts --no-audit --no-fund --loglevel=error';

/** The folder that holds node-llama-cpp and this machine's builds of it. It appears whole or not at all. */
export async function installEngine({ onProgress, signal }: LocalModelOptions): Promise<string> {
  const builds = buildsFor(thisMachine());
  const folder = cachePath('engine', [ENGINE_VERSION, ...builds].join('_'));
  if (existsSync(folder)) return folder;

  onProgress?.({ step: 'engine' });
  await mkdir(path.dirname(folder), { recursive: true });
  const draft = await mkdtemp(`${folder}.part-`);
  try {
    const names = ['node-llama-cpp', ...builds.map((build) => `@node-llama-cpp/${build}`)];
    const dependencies = Object.fromEntries(names.map((name) => [name, ENGINE_VERSION]));
    await writeFile(path.join(draft, 'package.json'), JSON.stringify({ private: true, dependencies }));
    await runNpm(draft, signal);
    await rename(draft, folder);
  } catch (error) {
    // Another process may have finished the same installation first.
    if (existsSync(folder)) return folder;
    throw new AgentError(
      'provider_failed',
      `The local model's engine could not be installed in ${folder}. It needs npm and the npm registry, once.\n${messageOf(error).trim()}`,
      { cause: error },
    );
  } finally {
    await rm(draft, { recursive: true, force: true, maxRetries: 5 });
  }
  return folder;
}

async function runNpm(cwd: string, signal: AbortSignal | undefined): Promise<void> {
  // On Windows npm is a batch file, which only a shell runs.
  const shell = process.platform === 'win32';
  // Asked politely, npm would first roll back, writing to a folder that is about to be deleted.
  await promisify(execFile)('npm', NPM_INSTALL.split(' '), { cwd, shell, signal, killSignal: 'SIGKILL' });
}
