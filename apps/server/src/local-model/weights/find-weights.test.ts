import { randomBytes } from 'node:crypto';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { emptyCache } from '../cache.fixture.ts';
import { openLocalModel } from '../index.ts';
import { findWeights } from './find-weights.ts';
import { serveHub } from './hub.fixture.ts';

const SOURCE = 'hf:acme/tiny-GGUF/q4/tiny.gguf';
const SIZE = 1_000_000;
const weights = () => Buffer.concat([Buffer.from('GGUF'), randomBytes(SIZE - 4)]);

let hub: Awaited<ReturnType<typeof serveHub>>;
let cache: ReturnType<typeof emptyCache>;

beforeEach(async () => {
  cache = emptyCache();
  hub = await serveHub(weights());
  vi.stubEnv('HF_ENDPOINT', `${hub.url}/`);
  vi.stubEnv('HF_TOKEN', '');
  return hub.close;
});

const isWhole = (file) => readFileSync(file).equals(hub.content);

/** Leaves the first part of the file in the cache. */
async function cancelHalfWay() {
  hub.fault = { after: SIZE / 2, action: 'hang' };
  const stop = new AbortController();
  const opening = openLocalModel(SOURCE, { signal: stop.signal });
  await vi.waitFor(() => expect(statSync(cache.files()[0]).size).toBe(SIZE / 2), { timeout: 30_000 });
  stop.abort();
  await expect(opening).rejects.toMatchObject({ code: 'cancelled' });
  hub.fault = undefined;
}

test('downloads a model by name with progress, and finds it offline afterwards', async () => {
  const progress = [];
  const file = await findWeights(SOURCE, { onProgress: (update) => progress.push(update) });

  expect(isWhole(file)).toBe(true);
  expect(cache.files()).toEqual([file]);
  expect(hub.requests[0].path).toBe('/acme/tiny-GGUF/resolve/main/q4/tiny.gguf');
  expect(hub.requests[0].authorization).toBeUndefined();
  expect(progress[0]).toEqual({ step: 'download', done: 0, total: SIZE });
  expect(progress.at(-1)).toEqual({ step: 'download', done: SIZE, total: SIZE });

  hub.close();
  expect(await findWeights(SOURCE, {})).toBe(file);
});

test('sends HF_TOKEN to the hub', async () => {
  vi.stubEnv('HF_TOKEN', 'for-gated-models');
  await findWeights(SOURCE, {});
  expect(hub.requests[0].authorization).toBe('Bearer for-gated-models');
});

test('a cancelled download continues where it stopped', async () => {
  await cancelHalfWay();
  expect(isWhole(await findWeights(SOURCE, {}))).toBe(true);
  expect(hub.requests.at(-1).range).toBe(`bytes=${SIZE / 2}-`);
});

test('starts again from a server that ignores ranges', async () => {
  await cancelHalfWay();
  hub.honoursRanges = false;
  expect(isWhole(await findWeights(SOURCE, {}))).toBe(true);
});

test('does not join a new version of the file to the start of the old one', async () => {
  await cancelHalfWay();
  Object.assign(hub, { content: weights(), etag: '"second"' });
  expect(isWhole(await findWeights(SOURCE, {}))).toBe(true);
});

test('carries on through broken connections', async () => {
  hub.fault = { after: SIZE / 4, action: 'cut' };
  expect(isWhole(await findWeights(SOURCE, {}))).toBe(true);
  expect(hub.requests.length).toBeGreaterThan(4);
});

test('gives up when a try gets no further', async () => {
  hub.fault = { after: 0, action: 'cut' };
  await expect(findWeights(SOURCE, {})).rejects.toThrow(/stopped at byte 0 of 1000000/);
});

test('downloads of one file at the same time do not spoil it', async () => {
  const files = await Promise.all([1, 2, 3].map(() => findWeights(SOURCE, {})));
  expect(files.every(isWhole)).toBe(true);
});

test.each([
  [{ status: 404 }, 'unknown_model', /no such file/],
  [{ status: 401 }, 'unauthorized', /HF_TOKEN/],
  [{ status: 429 }, 'rate_limited', /429/],
  [{ status: 503 }, 'provider_failed', /503/],
  [{ type: 'text/html' }, 'provider_failed', /did not answer with a model file/],
])('names the cause when the hub answers %o', async (answer, code, message) => {
  Object.assign(hub, answer);
  await expect(openLocalModel(SOURCE)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
  expect(cache.files()).toEqual([]);
});

test('names the cause when the hub is down', async () => {
  hub.close();
  await expect(openLocalModel(SOURCE)).rejects.toMatchObject({
    code: 'unreachable',
    message: expect.stringContaining('ECONNREFUSED'),
  });
});

test.each(['hf:acme/tiny', 'hf:acme/tiny:Q4_K_M', 'hf:acme/tiny/../../../tiny.gguf'])(
  'refuses %s before asking the hub',
  async (source) => {
    await expect(openLocalModel(source)).rejects.toThrow('hf:OWNER/REPOSITORY/FILE.gguf');
    expect(hub.requests).toEqual([]);
  },
);

test('refuses a missing file, and a file of another kind, before installing anything', async () => {
  const file = path.join(cache.folder, 'notes.gguf');
  await expect(openLocalModel(file)).rejects.toThrow(`${file} cannot be read`);
  writeFileSync(file, 'version https://git-lfs.github.com/spec/v1');
  await expect(openLocalModel(file)).rejects.toThrow(`${file} is not a GGUF model`);
  expect(cache.files()).toEqual([file]);
});
