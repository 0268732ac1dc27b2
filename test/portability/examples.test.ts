import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { createServer } from 'vite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { launchBrowser } from '../browser.ts';
import { serveModel } from '../mock-endpoint.ts';
import { scratchFolder } from '../mortise-process.ts';
import { describeWith } from '../needs.ts';

const example = (name) => path.resolve(import.meta.dirname, '../../examples', name);
const repeatResult = ({ messages }) => ({ text: messages.at(-1).content });

const call = (name, args) => ({ calls: [{ name, arguments: args }] });

async function serveReplies(...replies) {
  const endpoint = await serveModel(replies, { apiKey: 'secret' });
  onTestFinished(endpoint.close);
  vi.stubEnv('MORTISE_BASE_URL', endpoint.baseUrl).stubEnv('MORTISE_API_KEY', 'secret');
}

test('the Node example', async () => {
  await serveReplies(call('get_weather', { city: 'Oslo' }), repeatResult);
  const { stdout } = await promisify(execFile)(process.execPath, [example('node/weather.js')]);
  expect(stdout).toContain('-4 °C, snow');
});

describeWith(['chromium'], 'in a browser', ({ chromium }) => {
  async function open(name) {
    const root = example(name);
    const server = await createServer({ root, cacheDir: scratchFolder(), logLevel: 'error', server: { port: 0 } });
    const [browser] = await Promise.all([launchBrowser(chromium), server.listen()]);
    onTestFinished(() => Promise.all([browser.close(), server.close()]));
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls.local[0]);
    return page;
  }

  test('the minimal agent calls its tool', async () => {
    await serveReplies(call('rename_tab', { title: 'Hello' }), repeatResult);
    const page = await open('browser');
    await page.getByLabel('Request').fill('Rename this tab to Hello');
    await page.keyboard.press('Enter');
    await page.getByText('Renamed.').waitFor();
    expect(await page.title()).toBe('Hello');
  });

  test('the assistant goes from a question to a tool, a card, a click and the next answer', async () => {
    const bookWhatWasPressed = ({ messages }) => {
      const { item, data } = JSON.parse(messages.at(-1).content.split('\n')[1]);
      return call('rooms__book_room', { room: item.name, hour: data.hour });
    };
    const find = call('rooms__find_rooms', { hour: 14, people: 6 });
    await serveReplies(find, { text: 'Two are free.' }, bookWhatWasPressed, repeatResult);
    const page = await open('assistant');
    await page.getByRole('textbox', { name: 'Message' }).fill('A room for six at 2 pm');
    await page.keyboard.press('Enter');
    await page.getByText('Two are free.').waitFor();
    await page.getByText('Find free rooms').waitFor();
    await page.getByRole('button', { name: 'Book Oak' }).click();
    await page.getByRole('paragraph').getByText('{"room":"Oak","hour":14}').waitFor();
    expect(await page.getByRole('button', { name: 'Book Ash' }).count()).toBe(0);
  });
});
