import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import http from 'node:http';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import axe from 'axe-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchBrowser } from '../../../test/browser.ts';
import { sse, streamReply } from '../../../test/mock-endpoint.ts';

const BUNDLE = path.join(import.meta.dirname, '../dist/browser');
const POLICY = "default-src 'self'; img-src 'self' data:";

const PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Chat</title><link rel="stylesheet" href="/page.css"><link rel="icon" href="data:,">
<main><mortise-chat storage-key="test"></mortise-chat></main><script type="module" src="/page.js"></script>`;

/** Runs in the page. */
function start({ AgentRuntime, askUser }) {
  const tool = (name, rest) => ({ name, description: name, inputSchema: { type: 'object' }, ...rest });
  const tools = [
    askUser,
    tool('delete_file', {
      annotations: { destructiveHint: true },
      callback: ({ path }) => {
        localStorage.deleted = `${localStorage.deleted ?? ''}${path};`;
        return 'Deleted.';
      },
    }),
    tool('echo', { annotations: { readOnlyHint: true }, callback: (output) => output }),
  ];
  window.chat = document.querySelector('mortise-chat');
  window.chat.runtime = new AgentRuntime({ baseUrl: `${location.origin}/v1`, model: 'scripted', tools, maxRetries: 0 });
}

const FILES = {
  '/': ['text/html', PAGE],
  '/page.css': ['text/css', 'body { margin: 0; color-scheme: light dark } main { height: 100vh }'],
  '/page.js': ['text/javascript', `import '/mortise-chat.js'; import * as agent from '/agent.js'; (${start})(agent);`],
};

/** A reply that the test writes piece by piece. */
export function liveReply() {
  const reply = {};
  const response = new Promise((resolve) => {
    reply.begin = resolve;
  });
  reply.write = async (content) => (await response).write(sse({ content }));
  reply.end = async (reason = 'stop') => (await response).end(`${sse({}, reason)}data: [DONE]\n\n`);
  return reply;
}

/** One origin for the page, the built element, the model and a transcription endpoint, under a strict policy. */
async function serve(replies) {
  const seen = { urls: [], prompts: [], recordings: [] };
  const server = http.createServer(async (request, response) => {
    const { url, headers } = request;
    seen.urls.push(url);
    if (request.method === 'GET') {
      const [type, body] = FILES[url] ?? ['text/javascript', await readFile(BUNDLE + url).catch(() => undefined)];
      response.writeHead(body ? 200 : 404, { 'content-type': type, 'content-security-policy': POLICY }).end(body);
      return;
    }
    const body = new Response(await buffer(request), { headers });
    const reply = replies.shift();
    if (url === '/transcribe') seen.recordings.push(await body.formData());
    else seen.prompts.push((await body.json()).messages);
    if (reply.begin) reply.begin(response.writeHead(200, { 'content-type': 'text/event-stream' }));
    else await streamReply(response, reply, seen.prompts.length, reply.delayMs);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { ...seen, origin: `http://127.0.0.1:${server.address().port}` };
}

/**
 * Call in a suite. The result opens the built `<mortise-chat>` on a model that gives `replies`. `prepare` runs in the
 * page before it loads, and the other options are Playwright's. An error or a policy violation fails the test.
 */
export function useChat(chromium) {
  let browser: Awaited<ReturnType<typeof launchBrowser>>;
  beforeAll(async () => {
    browser = await launchBrowser(chromium);
  });
  afterAll(() => browser.close());

  return async (replies = [], { prepare, url, ...contextOptions } = {}) => {
    const server = await serve(replies);
    const context = await browser.newContext({ viewport: { width: 800, height: 700 }, ...contextOptions });
    context.setDefaultTimeout(20_000);
    const page = await context.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => /Content Security Policy/.test(message.text()) && errors.push(message.text()));
    onTestFinished(async () => {
      await context.close();
      expect(errors).toEqual([]);
    });
    if (prepare) await page.addInitScript(prepare);
    await page.goto(url ?? server.origin);
    return { ...server, ...drive(page) };
  };
}

function drive(page) {
  const button = (name, within = page) => within.getByRole('button', { name, exact: true });
  const input = page.locator('.mortise-input textarea');
  const turns = page.getByRole('log').getByRole('article');

  async function send(message) {
    await input.fill(message);
    const turn = turns.nth(await turns.count());
    await input.press('Enter');
    return turn;
  }

  async function ended(turn = turns.last()) {
    await turn.locator('footer').waitFor({ state: 'attached' });
    return turn;
  }

  /** Replaces the conversation with `count` finished turns of uneven height, from an implementation of its own. */
  const showHistory = (count) =>
    page.evaluate((length) => {
      const end = { status: 'completed', changes: [], modelCalls: 0, usage: {} };
      const turns = Array.from({ length }, (_, index) => ({
        id: `turn-${index}`,
        request: { content: `Question ${index}` },
        parts: [{ type: 'text', text: `Answer ${index}${'\n\nMore.'.repeat(index % 7)}` }],
        tasks: [],
        end,
      }));
      window.chat.conversation = { state: { chat: { turns } }, subscribe: () => () => {} };
    }, count);

  async function violations() {
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate('axe.run()');
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    return serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  }

  const position = () =>
    page.getByRole('log').evaluate(({ parentElement: { scrollTop, scrollHeight, clientHeight } }) => ({
      top: scrollTop,
      atEnd: scrollHeight - clientHeight - scrollTop <= 1,
    }));
  const frames = () =>
    page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  const ask = async (message) => ended(await send(message));
  return { page, button, input, turns, send, ended, ask, showHistory, violations, position, frames };
}
