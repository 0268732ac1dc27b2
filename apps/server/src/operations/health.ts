import { setTimeout as sleep } from 'node:timers/promises';
import type { Api } from '../api/route.ts';
import { log } from './log.ts';

const STORE_PATIENCE_MS = 2000;
const UNCACHED = { 'Cache-Control': 'no-store' };

/** For probes, which have no token and come by any address. They learn nothing but the status. */
export function addHealthRoutes(api: Api, pingStore: () => Promise<unknown>, stopping: AbortSignal): void {
  // Probes share one query, so they cannot pile up behind a store that hangs.
  let ping: Promise<boolean> | undefined;
  async function storeAnswers(): Promise<boolean> {
    try {
      await pingStore();
      return true;
    } catch (error) {
      log('error', 'The store did not answer a readiness check.', { error });
      return false;
    }
  }

  api.get('/health', (context) => context.json({ status: 'alive' }, 200, UNCACHED));
  api.get('/ready', async (context) => {
    if (stopping.aborted) return context.json({ status: 'stopping' }, 503, UNCACHED);
    ping ??= storeAnswers().finally(() => {
      ping = undefined;
    });
    const isReady = await Promise.race([ping, sleep(STORE_PATIENCE_MS, false, { ref: false })]);
    return context.json({ status: isReady ? 'ready' : 'store_unreachable' }, isReady ? 200 : 503, UNCACHED);
  });
}
