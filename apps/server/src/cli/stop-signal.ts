const PATIENCE_SECONDS = 10;

/**
 * Fires on Ctrl-C or SIGTERM, with the signal's name as its reason. A repeat changes nothing, because under npm one
 * Ctrl-C arrives twice. `drainSeconds` is how long the command means to go on.
 */
export function stopSignal(drainSeconds = 0): AbortSignal {
  const stop = new AbortController();
  const seconds = drainSeconds + PATIENCE_SECONDS;
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => stop.abort(signal));
  stop.signal.addEventListener('abort', () => setTimeout(giveUp, seconds * 1000, seconds));
  return stop.signal;
}

function giveUp(seconds: number): never {
  console.error(`Mortise did not stop within ${seconds} seconds, and quit. Every committed edit is saved.`);
  process.exit(1);
}
