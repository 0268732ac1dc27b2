import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { createServer } from 'vite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { launchBrowser } from '../browser.ts';
import { serveModel } from '../mock-endpoint.ts';
import { describeWith } from '../needs.ts';

const example = (name) => path.resolve(import.meta.dirname, '../../examples', name);
const repeatResult = ({ messages }) => ({ text: messages.at(-1).content });

async function serveCall(name, args) {
  const endpoint = await serveModel([{ calls: [{ name, arguments: args }] }, repeatResult], { apiKey: 'secret' });
  onTestFinished(endpoint.close);
  vi.stubEnv('MORTISE_BASE_URL', endpoint.baseUrl).stubEnv('MORTISE_API_KEY', 'secret');
}

test('the Node example', async () => {
  await serveCall('get_weather', { city: 'Oslo' });
  const { stdout } = await promisify(execFile)(process.execPath, [example('node/weather.js')]);
  expect(stdout).toContain('-4 °C, snow');
});

describeWith(['chromium'], 'the browser example', ({ chromium }) => {
  test('calls its tool through the proxy', async () => {
    await serveCall('rename_tab', { title: 'Hello' });
    const server = await createServer({ root: example('browser'), logLevel: 'error', server: { port: 0 } });
    const [browser] = await Promise.all([launchBrowser(chromium), server.listen()]);
    onTestFinished(() => Promise.all([browser.close(), server.close()]));
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls.local[0]);
    await page.getByLabel('Request').fill('Rename this tab to Hello');
    await page.keyboard.press('Enter');
    await page.getByText('Renamed.').waitFor();
    expect(await page.title()).toBe('Hello');
  });
});
