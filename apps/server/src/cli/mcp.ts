import { Console } from 'node:console';
import { once } from 'node:events';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { FolderService } from '../mcp/folder-service.ts';
import { localService } from '../mcp/local-service.ts';
import { createMcpServer, type ToolService } from '../mcp/mcp-server.ts';
import { ReadRecords } from '../mcp/read-records.ts';
import { fileSite } from '../mcp/site.ts';
import { FileHost } from '../page-file/file-host.ts';
import { databaseUrlIn } from '../store/database-url.ts';
import type { McpOptions } from './command-line.ts';
import { equip } from './equip.ts';
import { warn } from './printable.ts';
import { stopSignal } from './stop-signal.ts';

export async function mcp(options: McpOptions): Promise<number> {
  // What a user's tool logs must not end up among the protocol's messages.
  globalThis.console = new Console(process.stderr);
  const service = await openService(options);
  const server = serveStdio(({ era }) => createMcpServer(service, era), { onerror: (error) => warn(error.message) });
  await Promise.race([once(process.stdin, 'end'), once(stopSignal(), 'abort')]);
  await server.close();
  await service.close();
  return 0;
}

async function openService({
  page,
  materials,
  ...options
}: McpOptions): Promise<ToolService & { close(): Promise<void> }> {
  const equipment = await equip(options);
  const url = page === undefined && databaseUrlIn(process.env);
  if (url) return (await import('../mcp/cluster-service.ts')).openClusterService(url, equipment);
  if (page === undefined) return new FolderService(equipment);
  const host = await FileHost.open(page, materials);
  return { ...localService(fileSite(host, equipment), new ReadRecords()), close: () => host.settled() };
}
