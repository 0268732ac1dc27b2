import { once } from 'node:events';
import http from 'node:http';
import path from 'node:path';
import { APP_SANDBOX_FLAGS, APP_SANDBOX_PAGE } from '@mortise/agent/cards';
import axe from 'axe-core';
import { build, defaultClientConditions } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchBrowser } from '../../../../test/browser.ts';

export const SANDBOX_URL = '/frame/mcp-app.html';

const PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Cards</title><link rel="icon" href="data:,">
<main></main><script type="module" src="/page.js"></script>`;

/** Serves `answer` on the loopback interface, and keeps the URLs that were asked for. */
export async function listen(answer) {
  const urls = [];
  const server = http.createServer((request, response) => {
    urls.push(request.url);
    answer(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { urls, origin: `http://127.0.0.1:${server.address().port}` };
}

async function bundle() {
  const { output } = await build({
    configFile: false,
    logLevel: 'silent',
    resolve: { conditions: ['mortise-source', ...defaultClientConditions] },
    build: {
      write: false,
      minify: false,
      modulePreload: false,
      rolldownOptions: {
        input: path.join(import.meta.dirname, 'card-page.fixture.tsx'),
        output: { entryFileNames: 'page.js' },
      },
    },
  });
  return new Map(output.map(({ fileName, code }) => [`/${fileName}`, code]));
}

/** Call in a suite. The result shows cards in a page whose policy is the studio's, unless `strict` is false. */
export function useCards(chromium) {
  const shared = {};
  beforeAll(async () => {
    [shared.browser, shared.files] = await Promise.all([launchBrowser(chromium), bundle()]);
  });
  afterAll(() => shared.browser.close());

  return async (cards, { props, mcp, strict = true, ...options } = {}) => {
    const { origin, urls } = await listen(({ url }, response) => {
      const policy =
        url === SANDBOX_URL
          ? `sandbox ${APP_SANDBOX_FLAGS}; frame-ancestors ${origin}`
          : `default-src 'none'; script-src 'self'; img-src 'self' data:; frame-src ${origin}/frame/; form-action 'none'`;
      const html = { '/': PAGE, [SANDBOX_URL]: APP_SANDBOX_PAGE }[url];
      if (strict) response.setHeader('content-security-policy', policy);
      response.setHeader('content-type', html ? 'text/html' : 'text/javascript').end(html ?? shared.files.get(url));
    });
    const context = await shared.browser.newContext({ viewport: { width: 520, height: 800 }, ...options });
    const [errors, outside] = [[], []];
    onTestFinished(async () => {
      await context.close();
      expect(errors).toEqual([]);
    });
    context.setDefaultTimeout(20_000);
    // The examples name real hosts. Nothing may reach them, even when a test fails.
    await context.route(
      ({ hostname }) => hostname !== '127.0.0.1',
      (route) => outside.push(route.request().url()) && route.abort(),
    );
    const page = await context.newPage();
    page.on('pageerror', (error) => errors.push(error.message));
    for (const name of mcp ? ['callTool', 'readResource'] : [])
      await page.exposeFunction(name, (...args) => mcp[name](...args));
    await page.goto(origin);

    async function show(list, given = props) {
      await page.evaluate(
        ([json, given]) => window.show(json && JSON.parse(json), given),
        [JSON.stringify(list), given],
      );
      if (list)
        await expect.poll(() => page.locator('.mortise-flex-card').count(), { timeout: 20_000 }).toBe(list.length);
      await page.locator('.mortise-card-skeleton').first().waitFor({ state: 'detached' });
    }

    async function violations() {
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate("axe.run({ iframes: false, resultTypes: ['violations'] })");
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      return serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    }

    await show(cards);
    const button = (name) => page.getByRole('button', { name, exact: true });
    return { page, urls, outside, show, violations, button, events: () => page.evaluate('events') };
  };
}
