import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { serveModel } from '../../../../test/mock-endpoint.ts';
import { describeWith } from '../../../../test/needs.ts';
import { useChat } from '../chat.fixture.ts';

const EXAMPLES = path.join(import.meta.dirname, '../../../../examples/chat-element/serve.js');

describeWith(['chromium'], '<mortise-chat>', ({ chromium }) => {
  const open = useChat(chromium);
  const replies = [];
  const examples = {};
  beforeAll(async () => {
    examples.model = await serveModel(replies, { apiKey: 'secret' });
    const env = {
      MORTISE_BASE_URL: examples.model.baseUrl,
      MORTISE_MODEL: 'scripted',
      MORTISE_API_KEY: 'secret',
      PORT: 0,
    };
    examples.server = spawn(process.execPath, [EXAMPLES], { env, stdio: ['ignore', 'pipe', 'inherit'] });
    [examples.plain, examples.vue] = String(await once(examples.server.stdout, 'data')).match(/http\S+/g);
  });
  afterAll(() => {
    examples.server.kill();
    return examples.model.close();
  });

  test('works in a plain HTML page, whose styles reach it only through variables', async () => {
    const { page, ...chat } = await open([], { url: examples.plain });
    replies.push({ text: 'Hello **there**' });
    await chat.ask('Hi');
    await page.reload();
    const size = (element) => getComputedStyle(element).fontSize;
    await page.addStyleTag({ content: 'p { font-size: 40px !important }' });
    expect(await page.getByRole('strong').evaluate(size)).toBe('14px');
  });

  test("works in a Vue app: a tool changes the app's state, and the app changes the language", async () => {
    const { page, ...chat } = await open([], { url: examples.vue });
    replies.push(
      { calls: [{ name: 'add_todo', arguments: { text: 'Buy milk' } }] },
      { text: '```js\nconst a = 1\n```' },
    );
    const turn = await chat.ask('Remind me');
    expect(await page.getByRole('list', { name: 'To do' }).textContent()).toBe('Buy milk');
    await turn.locator('[data-kind="keyword"]').waitFor();
    await page.getByLabel('Language').selectOption('zh');
    await chat.button('重试', turn).waitFor();
  });

  test('takes a conversation that was set before the element was defined', async () => {
    const prepare = () => {
      window.early = document.createElement('mortise-chat');
      const state = { chat: { turns: [] }, problem: 'The line is down.' };
      window.early.conversation = { state, subscribe: () => () => {} };
    };
    const { page } = await open([], { prepare });
    await page.evaluate('chat.replaceWith(early)');
    await page.getByRole('alert').getByText('The line is down.').waitFor();
  });
});
