import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { afterAll, afterEach, beforeAll } from 'vitest';
import { launchBrowser } from '../../../../test/browser.ts';

const types = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

const studio = `<!doctype html><body style="margin:0">
  <script>window.messages = []; addEventListener('message', (event) => { messages.push(event.data); window.bridge ??= event.ports[0]; });</script>
  <iframe sandbox="allow-scripts allow-forms" src="/frame/index.html" style="display:block;border:0;width:100%;height:100vh"></iframe>`;

function policy(origin) {
  return (
    `default-src 'none'; script-src ${origin}/frame/ 'unsafe-eval'; style-src ${origin}/frame/ 'unsafe-inline'; ` +
    `img-src data: blob:; font-src data:; form-action 'none'; base-uri 'none'`
  );
}

/** Builds the frame and serves it as the server does, inside a stand-in for the studio. */
export async function serveFrame(chromium) {
  const outDir = await mkdtemp(path.join(tmpdir(), 'mortise-frame-'));
  const configFile = fileURLToPath(new URL('../../vite.frame.config.ts', import.meta.url));
  await build({ configFile, logLevel: 'error', build: { outDir } });

  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push(request.url);
    if (request.url === '/') return response.writeHead(200, { 'content-type': 'text/html' }).end(studio);
    const body = await readFile(path.join(outDir, path.basename(request.url))).catch(() => undefined);
    if (!body) return response.writeHead(404).end();
    const headers = { 'content-type': types[path.extname(request.url)], 'content-security-policy': policy(origin) };
    response.writeHead(200, headers).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  const browser = await launchBrowser(chromium);

  async function open(page, { width = 1280, height = 800, ...options } = {}) {
    const tab = await browser.newPage({ viewport: { width, height }, reducedMotion: 'reduce' });
    tab.setDefaultTimeout(10_000);
    await tab.goto(origin);
    await tab.waitForFunction(() => messages.some((message) => message.type === 'ready'));
    const frame = tab.frames()[1];
    // This listener comes after the frame's own, so a message has been handled once it is counted.
    await frame.evaluate(() => {
      window.handled = 0;
      addEventListener('message', () => handled++);
    });
    let sent = 0;
    async function send(message) {
      await tab.evaluate((json) => frames[0].postMessage(JSON.parse(json), '*'), JSON.stringify(message));
      await frame.waitForFunction((count) => handled >= count, ++sent);
    }
    const show = (page, more) => send({ type: 'show', page, draftIds: [], colorScheme: 'light', ...more });
    await show(page, options);
    return {
      tab,
      frame,
      send,
      show,
      node: (id) => frame.locator(`[data-node-id="${id}"]`),
      heard: (type) => tab.evaluate((type) => messages.filter((message) => message.type === type), type),
    };
  }

  async function close() {
    await browser.close();
    server.close();
    await rm(outDir, { recursive: true });
  }

  const closeTabs = () => Promise.all(browser.contexts().map((context) => context.close()));
  return { origin, requests, open, closeTabs, close };
}

/** The served frame, for the tests of one suite. */
export function frameForSuite(chromium) {
  const served = {};
  beforeAll(async () => void Object.assign(served, await serveFrame(chromium)));
  afterEach(() => served.closeTabs());
  afterAll(() => served.close());
  return served;
}
