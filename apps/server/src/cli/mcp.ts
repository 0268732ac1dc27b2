import { once } from 'node:events';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { createPageServer } from '../mcp/page-server.ts';
import { FileHost } from '../page-file/file-host.ts';
import type { McpOptions } from './command-line.ts';
import { warn } from './printable.ts';
import { stopSignal } from './stop-signal.ts';

export async function mcp({ page }: McpOptions): Promise<number> {
  const host = await FileHost.open(page);
  const server = serveStdio(() => createPageServer(host), { onerror: (error) => warn(error.message) });
  await Promise.race([once(process.stdin, 'end'), once(stopSignal(), 'abort')]);
  await server.close();
  await host.settled();
  return 0;
}
