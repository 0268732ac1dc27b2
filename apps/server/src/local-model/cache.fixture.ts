import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { installEngine } from './engine/install-engine.ts';

function newCache() {
  const folder = mkdtempSync(path.join(tmpdir(), 'mortise-cache-'));
  vi.stubEnv('XDG_CACHE_HOME', folder);
  return {
    folder,
    files: () =>
      readdirSync(folder, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => path.join(entry.parentPath, entry.name)),
    remove() {
      vi.unstubAllEnvs();
      rmSync(folder, { recursive: true });
    },
  };
}

/** Gives the running test an empty cache folder. */
export function emptyCache() {
  const cache = newCache();
  onTestFinished(cache.remove);
  return cache;
}

/** A cache folder that borrows the user's engine and has nothing else, so no earlier run's state is in it. */
export async function cacheWithEngine() {
  const engines = path.dirname(await installEngine({}));
  const cache = newCache();
  mkdirSync(path.join(cache.folder, 'mortise'));
  symlinkSync(engines, path.join(cache.folder, 'mortise/engine'), 'junction');
  return cache;
}
