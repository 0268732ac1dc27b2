import type { SSEStreamingApi } from 'hono/streaming';
import type { TableStore } from './table-store.ts';

/** Sends a `table` event for each table that changes. While a reader is slow, its changes to one table count as one. */
export function relayTableChanges(tables: TableStore, stream: SSEStreamingApi, signal: AbortSignal): void {
  const unsent = new Set<string>();
  let sending = false;
  const unsubscribe = tables.subscribe(async (changed) => {
    unsent.add(changed);
    if (sending) return;
    sending = true;
    for (const table of unsent) {
      unsent.delete(table);
      await stream.writeSSE({ event: 'table', data: JSON.stringify({ table }) });
    }
    sending = false;
  });
  signal.addEventListener('abort', unsubscribe);
}
