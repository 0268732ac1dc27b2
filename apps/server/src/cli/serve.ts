import path from 'node:path';
import { runServer } from '../server.ts';
import type { ServeOptions } from './command-line.ts';
import { equip } from './equip.ts';
import { stopSignal } from './stop-signal.ts';

export async function serve({ host, port, embedders, ...options }: ServeOptions): Promise<number> {
  const equipment = await equip(options);
  const { folder } = equipment;
  // Once built, this file is in dist/server.
  const built = path.dirname(import.meta.dirname);
  await runServer(
    { folder, host, port, equipment, embedders, built, environment: process.env },
    stopSignal(),
    (url) => {
      console.log(`Mortise is ready. Open\n\n  ${url}\n\nData is in ${folder}. Ctrl-C stops the server.`);
    },
  );
  return 0;
}
