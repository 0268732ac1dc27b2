import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from '../../../../test/browser.ts';
import { serveModel } from '../../../../test/mock-endpoint.ts';
import { startServer } from '../../../../test/mortise-process.ts';
import { describeWith } from '../../../../test/needs.ts';

const BUILT = path.join(import.meta.dirname, '../../dist/browser');
const pageFor = ({
  origin,
  token,
}) => `<!doctype html><html lang="en"><mortise-chat style="height: 600px"></mortise-chat>
<script type="module">
  import './mortise-chat.js';
  import { MortiseServer, ServerConversation } from './agent.js';
  window.server = new MortiseServer({ url: '${origin}', token: '${token}' });
  document.querySelector('mortise-chat').conversation = new ServerConversation(server, { storageKey: 'help' });
</script>`;

describeWith(['chromium'], '<mortise-chat> on another site, with a Mortise server', ({ chromium }) => {
  let browser: Awaited<ReturnType<typeof launchBrowser>>;
  beforeAll(async () => {
    browser = await launchBrowser(chromium);
  });
  afterAll(() => browser.close());

  test('keeps its answers and its question through a reload, and works only where it is allowed', async () => {
    const site = createServer(async ({ url }, response) => {
      response.setHeader('content-type', url === '/' ? 'text/html' : 'text/javascript');
      response.end(url === '/' ? pageFor(server) : await readFile(path.join(BUILT, url)).catch(() => ''));
    });
    await once(site.listen(0, '127.0.0.1'), 'listening');
    const allowed = `http://127.0.0.1:${site.address().port}`;
    const question = {
      calls: [{ name: 'ask_user', arguments: { question: 'Which colour?', options: ['Red', 'Blue'] } }],
    };
    const model = await serveModel([{ text: 'Hello there.' }, question, { text: 'Blue it is.' }, { text: 'Afresh.' }]);
    const env = { MORTISE_BASE_URL: model.baseUrl, MORTISE_MODEL: 'scripted' };
    const server = await startServer({ env, args: ['--allow-origin', allowed] });
    onTestFinished(() => Promise.all([site.close(), model.close()]));

    const page = await browser.newPage();
    const send = async (text) => {
      await page.getByRole('textbox', { name: 'Message' }).fill(text);
      await page.getByRole('button', { name: 'Send', exact: true }).click();
    };
    await page.goto(allowed);
    await send('Hi');
    await page.locator('article footer').waitFor();
    await send('Paint it');
    await page.getByRole('button', { name: 'Blue', exact: true }).waitFor();
    await page.reload();
    await page.getByText('Hello there.').waitFor();
    await page.getByRole('button', { name: 'Blue', exact: true }).click();
    await page.getByText('Blue it is.').waitFor();
    expect(JSON.stringify(model.requests)).not.toContain('diff_update_page_dsl');

    await page.evaluate(
      'server.listConversations().then((list) => server.deleteConversation(list.conversations[0].id))',
    );
    await page.reload();
    await send('Again');
    await page.getByText('Afresh.').waitFor();
    expect(await page.getByRole('article').count()).toBe(1);

    await page.goto(allowed.replace('127.0.0.1', 'localhost'));
    await send('Hi');
    await page.getByText('--allow-origin').waitFor();
    expect(model.requests).toHaveLength(4);
  });
});
