import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';

export const TOKEN = 'a-token-for-the-canvas-benchmark';

export interface StudioServer {
  origin: string;
  post(route: string, body: object): Promise<{ id: string }>;
  /** Resolves with the new page's id. */
  addPage(name: string, markup?: string): Promise<string>;
  close(): Promise<void>;
}

/** The built `mortise serve`, on a data folder of its own. The default model is never asked. */
export async function startStudio(modelUrl = 'http://127.0.0.1/unused'): Promise<StudioServer> {
  const data = await mkdtemp(path.join(tmpdir(), 'mortise-bench-'));
  const command = path.join(import.meta.dirname, '../../../bin/mortise.js');
  const child = spawn(process.execPath, [command, 'serve', '--port', '0', '--data', data], {
    env: { MORTISE_TOKEN: TOKEN, MORTISE_BASE_URL: modelUrl, MORTISE_MODEL: 'paced' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  process.on('exit', () => child.kill());
  let origin = '';
  for await (const line of createInterface(child.stdout)) {
    origin = /(http:\S+)\/#code=/.exec(line)?.[1] ?? '';
    if (origin) break;
  }

  async function post(route: string, body: object): Promise<{ id: string }> {
    const headers = { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' };
    const response = await fetch(`${origin}/api${route}`, { method: 'POST', headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(await response.text());
    return response.json() as Promise<{ id: string }>;
  }

  return {
    origin,
    post,
    async addPage(name: string, markup?: string): Promise<string> {
      const { id } = await post('/pages', { name });
      if (markup) await post(`/pages/${id}/edits`, { ops: [{ op: 'insert', markup }] });
      return id;
    },
    async close(): Promise<void> {
      child.kill();
      await once(child, 'exit');
      await rm(data, { recursive: true });
    },
  };
}
