import type { Host } from '../api.js';

/** Set when the library is imported. JavaScript cannot import ArkTS, so the adapter hands itself in. */
export let host: Host;

export function connectHost(adapter: Host): void {
  host = adapter;
}
