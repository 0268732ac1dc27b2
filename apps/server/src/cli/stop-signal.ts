const PATIENCE_MS = 10_000;

/** Fires on Ctrl-C or SIGTERM. A repeat changes nothing, because under npm one Ctrl-C arrives twice. */
export function stopSignal(): AbortSignal {
  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => stop.abort());
  stop.signal.addEventListener('abort', () => setTimeout(giveUp, PATIENCE_MS));
  return stop.signal;
}

function giveUp(): never {
  console.error(`Mortise did not stop within ${PATIENCE_MS / 1000} seconds, and quit. Every committed edit is saved.`);
  process.exit(1);
}
