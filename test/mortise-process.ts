import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll } from 'vitest';

export const mortiseBin = path.resolve(import.meta.dirname, '../bin/mortise.js');

const running = new Set();
const folders = [];

afterAll(async () => {
  await Promise.all([...running].map((started) => started.stop('SIGKILL')));
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true });
});

/** An empty folder that is removed after the test file. */
export function scratchFolder() {
  folders.push(mkdtempSync(path.join(tmpdir(), 'mortise-test-')));
  return folders.at(-1);
}

/** The built command as a real process, with none of the developer's own settings or data. */
export function startCli(args, { env = {}, cwd = undefined, bin = mortiseBin } = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^MORTISE_|^DATABASE_URL$/.test(name));
  const child = spawn(process.execPath, [bin, ...args], {
    cwd,
    env: { ...Object.fromEntries(inherited), MORTISE_DATA: scratchFolder(), MORTISE_DRAIN_SECONDS: '0', ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  const ended = once(child, 'close').then(([status]) => {
    running.delete(started);
    return { status, ...output };
  });
  const started = {
    output,
    ended,
    /** Resolves with the match once stdout has one. */
    printed: (pattern) =>
      new Promise((resolve, reject) => {
        const check = () => pattern.test(output.stdout) && resolve(pattern.exec(output.stdout));
        child.stdout.on('data', check);
        check();
        ended.then(() => reject(new Error(`mortise ended without printing ${pattern}:\n${output.stderr}`)));
      }),
    stop(signal = 'SIGTERM') {
      child.kill(signal);
      return ended;
    },
  };
  running.add(started);
  return started;
}

/** Resolves with `{ status, stdout, stderr }`. */
export function runCli(args, options = {}) {
  return startCli(args, options).ended;
}

/** `url` signs a browser in. Pass `data`, and `port` if the address matters, to restart an earlier server. */
export async function startServer({ env = {}, data = scratchFolder(), port = 0, args = [], bin = mortiseBin } = {}) {
  const { printed, stop, output } = startCli(['serve', '--port', String(port), '--data', data, ...args], { env, bin });
  const [url, origin, code] = await printed(/(http:\S+)\/#code=(\S+)(?=\n)/);
  const response = await fetch(`${origin}/api/sign-in`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ code }),
  });
  const { token } = await response.json();
  return { url, origin, token, data, output, stop };
}
