import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ScriptedModel } from '@mortise/agent/testing';
import { describe, expect, test, vi } from 'vitest';
import { serveModel } from '../../../../test/mock-endpoint.ts';
import { scratchFolder } from '../../../../test/mortise-process.ts';
import { edit, insertText, mockModel, serveInProcess } from '../api/client.fixture.ts';
import { folderSettings } from '../data-folder/settings.ts';
import { openLocalModel } from '../local-model/index.ts';
import { loadChoice, saveChoice } from './choice.ts';

// The real one downloads gigabytes, and has tests of its own.
vi.mock('../local-model/index.ts', async (original) => ({ ...(await original()), openLocalModel: vi.fn() }));

const KEY = 'sk-test-0123456789abcdef';
const endpoint = ({ baseUrl }, apiKey = undefined) => ({ kind: 'endpoint', baseUrl, model: 'scripted', apiKey });

test('with no model a run is refused, and nothing is stored', async () => {
  const server = await serveInProcess();
  const page = await server.openPage();
  expect((await server.call('GET', '/model')).body.state).toBe('unset');
  expect(await page.send('Hello')).toMatchObject({ status: 409, body: { error: { code: 'not_configured' } } });
  expect((await server.follow(page.conversationId)).turns()).toEqual([]);
});

describe.each([
  ['unauthorized', /API key/, () => mockModel([], { apiKey: 'another-key' })],
  ['unknown_model', /"scripted"/, () => mockModel(Array(2).fill({ status: 404, body: { error: 'model not found' } }))],
  ['unreachable', /127\.0\.0\.1/, () => serveModel([]).then(async (model) => (await model.close()) ?? model)],
])('%s', (code, cause, start) => {
  test('is named by the connection test and by a run, which keeps the message', async () => {
    const setting = endpoint(await start(), KEY);
    const error = { code, message: expect.stringMatching(cause) };
    const server = await serveInProcess();
    expect((await server.call('POST', '/model/test', setting)).body).toEqual({ ok: false, error });
    await server.call('PUT', '/model', setting);
    const page = await server.openPage();
    await page.ask('Keep me');
    const { turns } = await server.follow(page.conversationId);
    expect(turns()).toMatchObject([{ request: { content: 'Keep me' }, end: { status: 'failed', error } }]);
  });
});

test('a key that the provider echoes reaches neither the browser nor the store', async () => {
  const echo = { status: 401, body: { error: { message: `Incorrect API key: ${KEY}` } } };
  const model = await mockModel([echo, echo, edit(insertText('a', KEY)), { text: `Bad key ${KEY}, not sk-test` }]);
  const server = await serveInProcess();
  const page = await server.openPage();
  const seen = [
    await server.call('PUT', '/model', endpoint(model, KEY)),
    await server.call('POST', '/model/test', endpoint(model)),
    await page.ask('One'),
    await page.ask('Two'),
    await page.read(),
    page.stream.items,
  ];
  expect(seen[3].parts.at(-1).text).toMatch(/^Bad key \[key\], not sk-test\n/);
  expect(JSON.stringify(seen)).not.toContain(KEY);
  await server.stop();
  const holders = readdirSync(server.folder).filter((name) =>
    readFileSync(path.join(server.folder, name)).includes(KEY),
  );
  expect(holders).toEqual(['model.json']);
  expect(statSync(path.join(server.folder, 'model.json')).mode & 0o777).toBe(0o600);
});

test('a saved key survives a restart, and goes only to the base URL that it was saved for', async () => {
  const [home, elsewhere] = [await mockModel([{ text: 'OK' }], { apiKey: KEY }), await mockModel([], { apiKey: KEY })];
  const first = await serveInProcess();
  await first.call('PUT', '/model', endpoint(home, KEY));
  await first.stop();

  const { call } = await serveInProcess({ folder: first.folder });
  expect((await call('GET', '/model')).body).toMatchObject({ state: 'ready', source: 'settings', hasKey: true });
  expect((await call('POST', '/model/test', endpoint(home))).body).toEqual({ ok: true });
  expect(home.requests).toHaveLength(1);
  expect((await call('POST', '/model/test', endpoint(elsewhere))).body.error.code).toBe('unauthorized');
  expect((await call('PUT', '/model', endpoint(home))).body.hasKey).toBe(true);
  expect((await call('PUT', '/model', endpoint(elsewhere))).body.hasKey).toBe(false);
});

test('the environment wins, field by field', async () => {
  const folder = scratchFolder();
  const saved = endpoint({ baseUrl: 'http://127.0.0.1:1/v1' }, KEY);
  await expect(loadChoice(folderSettings(folder), { MORTISE_API_KEY: KEY })).rejects.toThrow(
    /^MORTISE_BASE_URL must be set/,
  );
  await saveChoice(folderSettings(folder), saved);
  expect(await loadChoice(folderSettings(folder), { MORTISE_MODEL: 'other' })).toEqual({ ...saved, model: 'other' });
  expect(await loadChoice(folderSettings(folder), { MORTISE_MODEL: 'a.gguf' })).toEqual({
    kind: 'local',
    model: 'a.gguf',
  });

  const env = { MORTISE_BASE_URL: 'http://127.0.0.1:2/v1', MORTISE_MODEL: 'other' };
  const { call } = await serveInProcess({ folder, env });
  expect((await call('GET', '/model')).body).toMatchObject({ source: 'environment', model: 'other', hasKey: false });
  expect((await call('PUT', '/model', saved)).body.error.code).toBe('set_by_environment');
});

test('a damaged setting is reported without being quoted, and can be replaced', async () => {
  const folder = scratchFolder();
  writeFileSync(path.join(folder, 'model.json'), KEY);
  const { call } = await serveInProcess({ folder });
  const { body } = await call('GET', '/model');
  expect(body).toMatchObject({ state: 'failed', error: expect.stringContaining('model.json') });
  expect(body.error).not.toContain('sk-');
  expect((await call('PUT', '/model', endpoint(await mockModel([])))).body.state).toBe('ready');
});

describe('a local model', () => {
  /** Lets the test play the part of the next download. */
  function nextOpening() {
    const opening = { model: Object.assign(new ScriptedModel([{ text: 'Hi.' }]), { close: vi.fn(async () => {}) }) };
    openLocalModel.mockImplementationOnce(
      (_source, options) =>
        new Promise((resolve, fail) => Object.assign(opening, options, { finish: () => resolve(opening.model), fail })),
    );
    return opening;
  }

  test('is prepared in the background with progress, and reopens after a restart', async () => {
    const opening = nextOpening();
    const server = await serveInProcess();
    const page = await server.openPage();
    await server.call('PUT', '/model', { kind: 'local' });
    const progress = { step: 'download', done: 1, total: 4 };
    opening.onProgress(progress);
    expect((await server.call('GET', '/model')).body).toMatchObject({ state: 'preparing', kind: 'local', progress });
    expect((await page.send('Hello')).body.error.code).toBe('model_not_ready');
    opening.finish();
    expect((await page.ask('Hello')).end.status).toBe('completed');
    await server.stop();
    expect(opening.model.close).toHaveBeenCalledOnce();

    const reopening = nextOpening();
    const { call } = await serveInProcess({ folder: server.folder });
    reopening.fail(new Error('The disk is full.'));
    expect((await call('GET', '/model')).body).toMatchObject({ state: 'failed', error: 'The disk is full.' });
  });

  test('can be replaced while it is being prepared', async () => {
    const opening = nextOpening();
    const { call } = await serveInProcess();
    await call('PUT', '/model', { kind: 'local' });
    await call('PUT', '/model', endpoint(await mockModel([])));
    expect(opening.signal.aborted).toBe(true);
    opening.finish();
    expect((await call('GET', '/model')).body).toMatchObject({ state: 'ready', kind: 'endpoint' });
    expect(opening.model.close).toHaveBeenCalledOnce();
  });
});
