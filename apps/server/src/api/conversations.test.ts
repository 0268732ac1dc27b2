import { expect, test } from 'vitest';
import { serveEndpoint } from '../../../../test/mock-endpoint.ts';
import { edit, insertText, longAnswer, mockModel, serveInProcess } from './client.fixture.ts';

const IMAGE = 'data:image/png;base64,iVBORw0KGgo=';
const say = (text) => ({ text });

async function setUp(replies, options = {}) {
  const model = await mockModel(replies, options);
  const server = await serveInProcess({ env: model.env });
  return { server, page: await server.openPage(), sent: () => JSON.stringify(model.requests.at(-1).messages) };
}

test('a resent turn and the later ones leave the history and the search, and their edits stay undoable', async () => {
  const { server, page, sent } = await setUp([
    say('One.'),
    edit(insertText('a', 'A')),
    say('Two.'),
    say('Three.'),
    say('New.'),
    say('Again.'),
  ]);
  await page.ask('First');
  const second = await page.ask('Second');
  const third = await page.ask('Third');
  const edited = await page.ask('Edited', { replaces: second.id, images: [IMAGE] });
  expect(sent()).toMatch(/First.*One\..*Edited/);
  expect(sent()).not.toMatch(/Second|Third|Two\./);
  expect((await server.call('GET', `/conversations?pageId=${page.id}&search=third`)).body.conversations).toEqual([]);
  expect((await page.send('Late', { replaces: third.id })).status).toBe(404);

  const retried = await page.ask(undefined, { replaces: edited.id });
  expect(retried.request).toEqual({ role: 'user', content: 'Edited', images: [IMAGE] });
  expect([sent().split(IMAGE).length, sent().includes('New.')]).toEqual([2, false]);

  const { versions } = (await server.call('GET', `/pages/${page.id}/history`)).body;
  expect(versions).toMatchObject([{ turn: second.id, undone: false, changes: [{ id: 'a' }] }]);
  await page.undo(second.id);
  expect((await page.read()).page.children).toEqual([]);
  expect((await page.undo('no such turn')).status).toBe(404);
});

test("a card's event starts a turn, and a message needs something in it", async () => {
  const { page, sent } = await setUp([say('Booked.')]);
  await page.ask(undefined, { cardEvent: '{"action":"book"}' });
  expect(sent()).toMatch(/I used a card.*book/);
  for (const bad of [{}, { images: ['https://example.test/a.png'] }])
    expect((await page.send(' ', bad)).status).toBe(400);
});

test('conversations are listed by last use, searched by what was said, renamed and deleted', async () => {
  const { server, page } = await setUp([say('Ÿes, 100% cotton.'), say('Blue.'), say('Plain.'), longAnswer], {
    delayMs: 1,
  });
  const list = async (query) => (await server.call('GET', `/conversations?${new URLSearchParams(query)}`)).body;
  const titles = async (search = '') =>
    (await list({ pageId: page.id, search })).conversations.map(({ title }) => title);
  await page.ask('Which fabric?');
  await server.call('POST', '/conversations', { pageId: page.id });
  expect(await titles()).toEqual(['Which fabric?']);
  const second = await server.openPage(page.id);
  await second.ask('什么颜色');

  expect(await titles()).toEqual(['什么颜色', 'Which fabric?']);
  for (const search of ['ÿES', '0%', 'FABRIC']) expect(await titles(search)).toEqual(['Which fabric?']);
  for (const search of ['_', 'role', 'get_canvas']) expect(await titles(search)).toEqual([]);
  const { next } = await list({ pageId: page.id, limit: 1 });
  expect((await list({ pageId: page.id, cursor: next })).conversations).toMatchObject([{ id: page.conversationId }]);

  const { body: plain } = await server.call('POST', '/conversations');
  const stream = await server.follow(plain.id);
  await stream.ended((await server.call('POST', `/conversations/${plain.id}/runs`, { message: 'Hi' })).body.runId);
  await server.call('PATCH', `/conversations/${plain.id}`, { title: 'Greeting' });
  expect((await list({})).conversations).toMatchObject([{ title: 'Greeting', pageId: null, status: 'idle' }]);

  await second.send('Go on');
  expect((await list({ pageId: page.id })).conversations[0].status).toBe('running');
  await server.call('DELETE', `/conversations/${second.conversationId}`);
  await second.stream.closed;
  expect((await page.read()).conversationId).toBe(page.conversationId);
  await server.call('DELETE', `/conversations/${page.conversationId}`);
  expect((await server.openPage(page.id)).stream.turns()).toEqual([]);
});

test('a listed origin may chat, with the token, and do nothing else', async () => {
  const listed = 'http://localhost:5173';
  const { origin, token } = await serveInProcess({ embedders: [listed] });
  const from = async (site, route, { method = 'GET', authorization = `Bearer ${token}` } = {}) => {
    const { status, headers } = await fetch(`${origin}/api${route}`, {
      method,
      headers: { origin: site, authorization },
    });
    return [status, headers.get('access-control-allow-origin')];
  };
  expect(await from(listed, '/conversations')).toEqual([200, listed]);
  expect(await from(listed, '/conversations', { method: 'OPTIONS', authorization: '' })).toEqual([204, listed]);
  expect(await from(listed, '/conversations', { authorization: '' })).toEqual([401, listed]);
  expect(await from('http://localhost:5174', '/conversations')).toEqual([403, null]);
  for (const route of ['/model', '/pages', '/mcp', '/mcp-servers'])
    expect(await from(listed, route)).toEqual([403, null]);
});

test('a recording goes to the transcription endpoint with its key, which does not come back', async () => {
  const key = 'the-transcription-key';
  const endpoint = await serveEndpoint(({ request, response, number }) => {
    const { authorization, 'content-type': type } = request.headers;
    if (number > 1) response.statusCode = 401;
    response.end(
      JSON.stringify({
        text: `${type.split(';')[0]} ${authorization.endsWith(key)}`,
        error: { message: authorization },
      }),
    );
  });
  const transcribe = async ({ origin, token }) => {
    const body = new FormData();
    body.set('file', new Blob(['sound']), 'speech.webm');
    return (
      await fetch(`${origin}/api/transcriptions`, {
        method: 'POST',
        body,
        headers: { authorization: `Bearer ${token}` },
      })
    ).json();
  };
  const server = await serveInProcess({
    env: { MORTISE_TRANSCRIPTION_URL: endpoint.baseUrl, MORTISE_TRANSCRIPTION_KEY: key },
  });
  expect((await server.call('GET', '/model')).body.transcribes).toBe(true);
  expect(await transcribe(server)).toEqual({ text: 'multipart/form-data true' });
  expect((await transcribe(server)).error.message).toMatch(/Bearer \[key\]$/);
  expect((await transcribe(await serveInProcess())).error.code).toBe('not_configured');
  await endpoint.close();
});
