import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { launchBrowser } from '../browser.ts';
import { bundleForBrowser } from '../bundle.ts';
import { serveEndpoint, streamReply } from '../mock-endpoint.ts';
import { describeWith } from '../needs.ts';
import { contract, runCase } from './contract.ts';
import { startQuickJs } from './quickjs.ts';

const bundle = (name) => bundleForBrowser(path.join(import.meta.dirname, name));

/** Serves each case's replies under its number, and a page that loads `chunks` under a strict policy. */
async function serveCases(chunks) {
  const scripts = Object.values(contract).map(({ replies }) => [...replies]);
  const { baseUrl, close } = await serveEndpoint(async ({ request, response, number }) => {
    const [, name] = request.url.split('/');
    if (request.method === 'POST') {
      const reply = scripts[name].shift();
      await streamReply(response, reply, number, reply.delayMs);
      return;
    }
    const script = chunks.get(name)?.code;
    const type = script ? 'text/javascript' : 'text/html';
    response.writeHead(200, { 'content-type': type, 'content-security-policy': "default-src 'self'" });
    response.end(script ?? '<script type="module" src="main.js"></script>');
  });
  return { origin: new URL(baseUrl).origin, close };
}

/** `start` resolves with `{ run(name), close() }` for one platform. */
function keepsTheContract(start) {
  const host = {};
  beforeAll(async () => Object.assign(host, await start()));
  afterAll(() => host.close());
  test.each(Object.keys(contract))('%s', async (name) => {
    expect(JSON.parse(await host.run(name))).toEqual(contract[name].expected);
  });
  return host;
}

describe('on Node', () => {
  keepsTheContract(async () => {
    const { origin, close } = await serveCases();
    return { run: (name) => runCase(name, origin), close };
  });
});

describe('in QuickJS', () => {
  keepsTheContract(async () => {
    const { origin, close } = await serveCases();
    const engine = await startQuickJs(await bundle('quickjs-main.ts'));
    return { run: (name) => engine.runCase(name, origin), close };
  });
});

describeWith(['chromium'], 'in Chromium', ({ chromium }) => {
  const host = keepsTheContract(async () => {
    const { origin, close } = await serveCases(await bundle('browser-main.ts'));
    const browser = await launchBrowser(chromium);
    const page = await browser.newPage();
    await page.goto(origin);
    const run = (name) => page.evaluate((name) => globalThis.runCase(name), name);
    return { page, run, close: () => Promise.all([browser.close(), close()]) };
  });

  test('none of that broke the policy, which does refuse eval', async () => {
    expect(await host.page.evaluate('violations')).toEqual([]);
    expect(await host.page.evaluate('tryEval()')).toBe('refused');
  });
});
