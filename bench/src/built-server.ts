import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { type IncomingMessage, request } from 'node:http';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';

export const TOKEN = 'a-token-for-the-benchmarks';
const HEADERS = { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' };

export interface BuiltServer {
  origin: string;
  /** By default a GET, or with a body a POST. Resolves with the answer's text. */
  call(route: string, body?: object, method?: string): Promise<string>;
  /** Resolves with the new page's id. */
  addPage(name: string, markup?: string): Promise<string>;
  /** Of its main thread, which other work on the machine hardly changes. Only Linux tells. */
  cpuMs(): number;
  /** The most that has been resident. Only Linux tells. */
  peakMegabytes(): number;
  close(): Promise<void>;
}

/** The built `mortise serve`, on a data folder of its own. */
export async function startServer(env: NodeJS.ProcessEnv = {}): Promise<BuiltServer> {
  const data = await mkdtemp(path.join(tmpdir(), 'mortise-bench-'));
  const command = path.join(import.meta.dirname, '../../bin/mortise.js');
  const child = spawn(process.execPath, [...process.execArgv, command, 'serve', '--port', '0', '--data', data], {
    env: { MORTISE_TOKEN: TOKEN, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const kill = (): boolean => child.kill();
  process.on('exit', kill);
  // The server logs each request, as it would in production. Only its complaints are shown.
  createInterface(child.stderr).on('line', (line) => line.includes('"level":"info"') || console.error(line));
  let origin = '';
  for await (const line of createInterface(child.stdout)) {
    origin = /(http:\S+)\/#code=/.exec(line)?.[1] ?? '';
    if (origin) break;
  }
  if (!origin) throw new Error('The server did not start.');

  // Not `fetch`, which would take more of the shared cores than the server does to answer.
  async function call(route: string, body?: object, method = body ? 'POST' : 'GET'): Promise<string> {
    const sent = request(`${origin}/api${route}`, { method, headers: HEADERS }).end(JSON.stringify(body));
    const [response] = (await once(sent, 'response')) as [IncomingMessage];
    const answer = await text(response);
    if (Number(response.statusCode) >= 300) throw new Error(`${route}: ${answer}`);
    return answer;
  }

  function figure(name: string, pattern: RegExp): number {
    const file = `/proc/${child.pid}/${name}`;
    return existsSync(file) ? Number(pattern.exec(readFileSync(file, 'utf8'))?.[1]) : Number.NaN;
  }

  return {
    origin,
    call,
    async addPage(name: string, markup?: string): Promise<string> {
      const { id } = JSON.parse(await call('/pages', { name }));
      if (markup) await call(`/pages/${id}/edits`, { ops: [{ op: 'insert', markup }] });
      return id;
    },
    cpuMs: () => figure('schedstat', /(\d+)/) / 1e6,
    peakMegabytes: () => figure('status', /VmHWM:\s*(\d+)/) / 1024,
    async close(): Promise<void> {
      process.off('exit', kill);
      if (kill()) await once(child, 'exit');
      await rm(data, { recursive: true });
    },
  };
}
