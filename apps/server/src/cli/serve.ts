import path from 'node:path';
import { configureLog, log } from '../operations/log.ts';
import { limitsFrom, logLevelFrom } from '../operations/settings.ts';
import { startTracing } from '../operations/tracing.ts';
import { runServer } from '../server.ts';
import type { ServeOptions } from './command-line.ts';
import { equip } from './equip.ts';
import { warn } from './printable.ts';
import { stopSignal } from './stop-signal.ts';

export async function serve({ host, port, publicUrl, embedders, ...options }: ServeOptions): Promise<number> {
  const environment = process.env;
  // A person at a terminal is told only what went wrong, and in words.
  const { isTTY } = process.stderr;
  configureLog(logLevelFrom(environment) ?? (isTTY ? 'warn' : 'info'), !isTTY);
  const report = isTTY ? warn : (problem: string): void => log('warn', 'Something cannot be used.', { problem });
  const stopTracing = await startTracing(environment);
  const equipment = await equip(options, report);
  const { folder } = equipment;
  // Once built, this file is in dist/server.
  const built = path.dirname(import.meta.dirname);
  await runServer(
    { folder, host, port, publicUrl, equipment, embedders, built, environment },
    stopSignal(limitsFrom(environment).drainSeconds),
    (url) => {
      console.log(`Mortise is ready. Open\n\n  ${url}\n\nData is in ${folder}. Ctrl-C stops the server.`);
    },
  );
  await stopTracing();
  return 0;
}
