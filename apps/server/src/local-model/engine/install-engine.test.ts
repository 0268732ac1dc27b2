import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { emptyCache } from '../cache.fixture.ts';
import { serveHub } from '../weights/hub.fixture.ts';
import { buildsFor } from './builds.ts';
import { installEngine } from './install-engine.ts';

let cache: ReturnType<typeof emptyCache>;

beforeEach(() => {
  cache = emptyCache();
});

async function useRegistry(behaviour) {
  const registry = Object.assign(await serveHub(Buffer.from('{}')), behaviour);
  onTestFinished(registry.close);
  vi.stubEnv('npm_config_registry', registry.url);
  return registry;
}

test.each([
  ['linux', 'x64', false, ['linux-x64']],
  ['linux', 'x64', true, ['linux-x64', 'linux-x64-vulkan']],
  ['linux', 'arm64', true, ['linux-arm64']],
  ['darwin', 'arm64', true, ['mac-arm64-metal']],
])('%s on %s, GPU %s, gets only %o', (platform, arch, hasGpu, builds) => {
  expect(buildsFor({ platform, arch, hasGpu })).toEqual(builds);
});

test('a machine with no build is told so', () => {
  expect(() => buildsFor({ platform: 'freebsd', arch: 'x64', hasGpu: false })).toThrow('no build for freebsd on x64');
});

test("a failed installation gives npm's reason and leaves nothing behind", async () => {
  await useRegistry({ status: 404 });
  await expect(installEngine({})).rejects.toThrow(/could not be installed.*404/s);
  expect(cache.files()).toEqual([]);
});

test('a cancelled installation leaves nothing behind', async () => {
  const registry = await useRegistry({ honoursRanges: false, fault: { after: 1, action: 'hang' } });
  const stop = new AbortController();
  const installing = installEngine({ signal: stop.signal });
  await vi.waitFor(() => expect(registry.requests).not.toEqual([]), { timeout: 30_000 });
  stop.abort();
  await expect(installing).rejects.toThrow('aborted');
  expect(cache.files()).toEqual([]);
});
