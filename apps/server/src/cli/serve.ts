import path from 'node:path';
import { loadTools } from '../agent/load-tools.ts';
import { locateDataFolder } from '../data-folder/data-folder.ts';
import { runServer } from '../server.ts';
import type { ServeOptions } from './command-line.ts';
import { warn } from './printable.ts';
import { stopSignal } from './stop-signal.ts';

export async function serve({ host, port, data, tools: toolFiles }: ServeOptions): Promise<number> {
  const folder = locateDataFolder(data, process.env);
  const tools = await loadTools(folder, toolFiles, warn);
  // Once built, this file is in dist/server.
  const built = path.dirname(import.meta.dirname);
  await runServer({ folder, host, port, tools, built, environment: process.env }, stopSignal(), (url) => {
    console.log(`Mortise is ready. Open\n\n  ${url}\n\nData is in ${folder}. Ctrl-C stops the server.`);
  });
  return 0;
}
