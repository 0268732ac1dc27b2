import { expect, test, vi } from 'vitest';
import { call, edit, insertText, mockModel, serveInProcess } from '../api/client.fixture.ts';

const done = { text: 'Done.' };

async function setUp(replies) {
  const wipe = vi.fn(() => 'Gone.');
  const tools = [
    { name: 'wipe', description: 'Wipes', inputSchema: {}, annotations: { destructiveHint: true }, callback: wipe },
  ];
  const model = await mockModel(replies);
  const server = await serveInProcess({ env: model.env, tools });
  const restart = async () => {
    await server.stop();
    return serveInProcess({ env: model.env, tools, folder: server.folder });
  };
  return { model, server, wipe, restart, page: await server.openPage() };
}

const answer = (server, { id, waitingFor }, answer, callId = waitingFor.call.id) =>
  server.call('POST', `/runs/${id}/answer`, { callId, answer });
const settled = ({ stream }, { id }) =>
  stream.until(() => stream.turns().find((turn) => turn.id === id && turn.end && turn.end.status !== 'waiting'));

test('an approval outlives the process, runs once however often it is given, and its turn is one to undo', async () => {
  const { page: before, wipe, restart, model } = await setUp([edit(insertText('a', 'A')), call('wipe'), done, done]);
  const waiting = await before.ask('Add and wipe');
  expect(waiting).toMatchObject({ end: { status: 'waiting' }, waitingFor: { kind: 'approval' } });
  expect((await before.undo(waiting.id)).status).toBe(409);

  const server = await restart();
  const page = await server.openPage(before.id);
  expect(page.stream.turns()).toEqual([waiting]);
  expect((await answer(server, waiting, 'yes')).status).toBe(400);
  expect((await answer(server, waiting, true, 'another call')).body.error.code).toBe('not_waiting');
  expect(wipe).not.toHaveBeenCalled();

  const answers = await Promise.all([answer(server, waiting, true), answer(server, waiting, true)]);
  expect(answers.map(({ status }) => status).sort()).toEqual([204, 409]);
  expect((await settled(page, waiting)).end).toMatchObject({
    status: 'completed',
    changes: [{ id: 'a' }, { action: 'ran' }],
  });
  expect(wipe).toHaveBeenCalledOnce();
  expect((await page.undo(waiting.id)).body.changes).toMatchObject([{ action: 'removed', id: 'a' }]);

  await page.ask('Thanks');
  const sent = JSON.stringify(model.requests.at(-1).messages);
  expect([sent.split('Add and wipe').length, sent.split('Gone.').length]).toEqual([2, 2]);
});

test('a refusal runs nothing, and the answer to a question reaches the model', async () => {
  const { server, page, wipe, model } = await setUp([
    call('wipe'),
    done,
    call('ask_user', { question: 'Which?' }),
    done,
  ]);
  const first = await page.ask('Wipe');
  await answer(server, first, false);
  await settled(page, first);
  const second = await page.ask('Choose');
  expect(second.waitingFor.question.text).toBe('Which?');
  await answer(server, second, 'The blue one');
  await settled(page, second);
  expect(JSON.stringify(model.requests.at(-1))).toContain('The blue one');
  expect(wipe).not.toHaveBeenCalled();
});

test.each(['stop', 'a new message'])('%s ends a wait, and the model learns that nothing ran', async (way) => {
  const { server, page, wipe, model } = await setUp([call('wipe'), done]);
  const waiting = await page.ask('Wipe');
  if (way === 'stop') {
    await server.call('POST', `/runs/${waiting.id}/cancel`);
    await settled(page, waiting);
  }
  await page.ask('Never mind');
  expect(page.stream.turns()[0]).toMatchObject({ end: { status: 'cancelled' }, waitingFor: undefined });
  expect((await answer(server, waiting, true)).status).toBe(409);
  expect(model.requests.at(-1).messages.find(({ role }) => role === 'tool').content).toMatch(/^Not run/);
  expect(wipe).not.toHaveBeenCalled();
});
