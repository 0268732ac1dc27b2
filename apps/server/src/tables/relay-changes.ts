import { encodeEvent, type Send } from '../api/event-stream.ts';
import type { TableStore } from './table-store.ts';

/** Sends a `table` event for each table that changes. While a reader is slow, its changes to one table count as one. */
export function relayTableChanges(tables: TableStore, send: Send, signal: AbortSignal): void {
  const unsent = new Set<string>();
  let sending = false;
  const unsubscribe = tables.subscribe(async (changed) => {
    unsent.add(changed);
    if (sending) return;
    sending = true;
    for (const table of unsent) {
      unsent.delete(table);
      await send(encodeEvent({ event: 'table', data: { table } }));
    }
    sending = false;
  });
  signal.addEventListener('abort', unsubscribe);
}
