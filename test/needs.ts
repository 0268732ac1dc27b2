import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { describe, test } from 'vitest';
import { findPostgres } from './postgres.ts';

const existing = (file) => (file && existsSync(file) ? path.resolve(file) : undefined);

function onPath(...names) {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
}

const cache = process.env.XDG_CACHE_HOME ?? path.join(homedir(), '.cache');

const needs = {
  chromium: {
    location:
      existing(process.env.MORTISE_CHROMIUM) ??
      onPath('chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome', 'chrome'),
    remedy: 'apt-get install chromium, or set MORTISE_CHROMIUM to a Chrome executable',
  },
  corpus: {
    location: existing(process.env.MORTISE_CORPUS),
    remedy: 'set MORTISE_CORPUS to the folder of real pages and recorded streams',
  },
  designer: {
    location: existing(path.join(import.meta.dirname, '../examples/lowcode-engine/node_modules/@alilc/lowcode-engine')),
    remedy: 'node examples/lowcode-engine/install.js',
  },
  model: {
    location: existing(path.join(cache, 'mortise/test-model/smollm2-1.7b-instruct-q4_k_m.gguf')),
    remedy: 'bash .ci/test-model',
  },
  postgres: { location: findPostgres(), remedy: 'apt-get install postgresql' },
  'ohos-sdk': {
    location: existing(process.env.OHOS_SDK_DIR),
    remedy: 'set OHOS_SDK_DIR to the ets folder of a HarmonyOS SDK',
  },
  'tiny-engine': {
    location: existing(path.join(cache, 'mortise/tiny-engine-1.0.6/package/dist/tiny-engine-dsl-vue.js')),
    remedy: 'bash .ci/tiny-engine',
  },
  'python-mcp': {
    location: existing(path.join(cache, 'mortise/python-mcp/bin/python')),
    remedy: 'bash .ci/python-mcp',
  },
};

/**
 * A suite that needs programs or data from outside the checkout; `body` gets their paths by name.
 * Without one of them the suite is skipped, or fails if MORTISE_REQUIRE lists it.
 */
export function describeWith(names, title, body) {
  const missing = names.find((name) => !needs[name].location);
  if (!missing) return describe(title, () => body(Object.fromEntries(names.map((n) => [n, needs[n].location]))));

  const reason = `${missing} is absent: ${needs[missing].remedy}`;
  test(title, (context) => {
    if (process.env.MORTISE_REQUIRE?.split(',').includes(missing)) throw new Error(reason);
    process.stderr.write(`Skipped "${title}", because ${reason}\n`);
    context.skip(reason);
  });
}
