import { AgentRuntime, askUser } from '@mortise/agent';
import { ScriptedModel } from '@mortise/agent/testing';
import { expect, test, vi } from 'vitest';
import { RuntimeConversation } from './index.ts';

function memoryStorage() {
  const turns = new Map();
  return {
    load: async () => [...turns.values()].reverse().map((json) => JSON.parse(json)),
    save: async (saved) => void turns.set(saved.turn.id, JSON.stringify(saved)),
    remove: async (ids) => ids.forEach((id) => void turns.delete(id)),
  };
}

const wipe = { calls: [{ name: 'wipe' }] };

function setUp(script, { storage = memoryStorage(), delayMs = 0, callback = vi.fn(() => 'Wiped.') } = {}) {
  const model = new ScriptedModel(script, { delayMs });
  const tool = {
    name: 'wipe',
    description: 'Wipes.',
    inputSchema: {},
    annotations: { destructiveHint: true },
    callback,
  };
  const runtime = new AgentRuntime({ model, tools: [tool, askUser], builtinTools: false });
  /** Opens the stored conversation, as a reload or another tab does. */
  async function open() {
    const conversation = new RuntimeConversation(runtime, { storage });
    await expect.poll(() => conversation.state.loading).toBe(false);
    const turns = () => conversation.state.chat.turns;
    async function ended(action) {
      await action;
      await expect.poll(() => turns().at(-1).end).toBeDefined();
      await new Promise((resolve) => setTimeout(resolve));
      return turns().at(-1);
    }
    return { conversation, turns, ended, ask: (content) => ended(conversation.send({ content })) };
  }
  const seen = () => model.requests.at(-1).messages.map((message) => message.content);
  return { open, seen, model, runtime, callback };
}

test('an edit and a retry drop the later turns from the chat, the storage and what the model sees', async () => {
  const { open, seen } = setUp(['A', 'B', 'C', 'B2', 'B3', 'D'].map((text) => ({ text })));
  const { conversation, turns, ask, ended } = await open();
  for (const content of ['a', 'b', 'c']) await ask(content);
  await ended(conversation.resend(turns()[1].id, { content: 'edited' }));
  expect(seen()).toEqual(['a', 'A', 'edited']);
  await ended(conversation.resend(turns()[1].id));
  expect(seen()).toEqual(['a', 'A', 'edited']);

  const reloaded = await open();
  expect(reloaded.turns()).toEqual(turns());
  await reloaded.ask('d');
  expect(seen()).toEqual(['a', 'A', 'edited', 'B3', 'd']);
});

test('clearing ends a waiting turn, and empties the chat, the storage and what the model sees', async () => {
  const { open, seen, callback } = setUp([{ text: 'A' }, wipe, { text: 'C' }]);
  const { conversation, turns, ask } = await open();
  for (const content of ['a', 'b']) await ask(content);
  await conversation.clear();
  expect(turns()).toEqual([]);
  await ask('c');
  expect(seen()).toEqual(['c']);
  expect((await open()).turns()).toHaveLength(1);
  expect(callback).not.toHaveBeenCalled();
});

test('an edit that is refused drops nothing', async () => {
  const { conversation, turns, ask } = await setUp([{ text: 'A' }]).open();
  const turn = await ask('a');
  await expect(conversation.resend(turn.id, { content: ' ' })).rejects.toThrow('empty');
  expect(turns()).toEqual([turn]);
  expect(conversation.state.pending).toBeUndefined();
});

test('a retry keeps the images, and leaves the failed attempt out', async () => {
  const { open, model } = setUp([{ text: 'Half', error: new Error('Gone') }, { text: 'A cat.' }]);
  const { conversation, ended } = await open();
  const request = { content: '', images: ['data:image/png;base64,AA=='] };
  const failed = await ended(conversation.send(request));
  expect(failed.end.error.message).toBe('Gone');
  await ended(conversation.resend(failed.id));
  expect(model.requests[1].messages).toEqual([{ role: 'user', ...request }]);
});

test('an approval survives a reload, and its tool runs once however many tabs answer', async () => {
  const { open, seen, callback } = setUp([wipe, { text: 'Done.' }, { text: 'B' }]);
  const first = await open();
  const { id } = (await first.ask('Wipe it')).waitingFor.call;
  const second = await open();
  await expect(second.conversation.answer('another call', true)).rejects.toThrow('Nothing waits');
  await expect(second.conversation.answer(id, 'yes')).rejects.toThrow('boolean');
  expect((await second.ended(second.conversation.answer(id, true))).end.status).toBe('completed');
  await expect(first.conversation.answer(id, true)).rejects.toThrow('another tab');
  expect(callback).toHaveBeenCalledTimes(1);

  await first.ask('b');
  expect(seen()).toEqual(['Wipe it', '', 'Wiped.', 'Done.', 'b']);
});

test('a reload while an approved tool runs does not offer to run it again', async () => {
  const callback = vi.fn(() => new Promise(() => {}));
  const { open } = setUp([wipe], { callback });
  const { conversation, ask } = await open();
  await conversation.answer((await ask('Wipe it')).waitingFor.call.id, true);
  await expect.poll(() => callback.mock.calls.length).toBe(1);
  expect((await open()).turns()).toMatchObject([{ end: { status: 'interrupted' }, waitingFor: undefined }]);
  await conversation.stop();
});

test('a new message ends a wait, and the model still sees that turn after a later one is resumed', async () => {
  const question = { calls: [{ name: 'ask_user', arguments: { question: 'Which?' } }] };
  const { open, seen, callback } = setUp([wipe, question, { text: 'Fine.' }, { text: 'C' }]);
  const { conversation, turns, ask, ended } = await open();
  await ask('Wipe it');
  await ended(conversation.answer((await ask('No, wait')).waitingFor.call.id, 'That one'));
  await ask('c');
  expect(turns().map((turn) => turn.end.status)).toEqual(['cancelled', 'completed', 'completed']);
  expect(seen()).toEqual(expect.arrayContaining(['Wipe it', 'No, wait', 'That one']));
  expect(callback).not.toHaveBeenCalled();
});

test('a reload in mid-answer keeps what had arrived, and Stop ends only this conversation', async () => {
  const long = { text: 'word '.repeat(2000) };
  const { open, runtime } = setUp([long, { text: 'word '.repeat(100) }], { delayMs: 5 });
  const { conversation, turns } = await open();
  await conversation.send({ content: 'Talk' });
  await expect(conversation.send({ content: 'More' })).rejects.toThrow('still answering');
  await expect
    .poll(async () => (await open()).turns(), { timeout: 10_000 })
    .toMatchObject([{ end: { status: 'interrupted' }, parts: [{ text: expect.stringContaining('word word') }] }]);

  const other = runtime.run('Elsewhere');
  await conversation.stop();
  expect(turns()[0].end.status).toBe('cancelled');
  expect((await other).status).toBe('completed');
});

test('a storage that fails is reported, and the chat goes on', async () => {
  const storage = { ...memoryStorage(), save: () => Promise.reject(new Error('The disk is full.')) };
  const { conversation, ask, ended } = await setUp([wipe, { text: 'Done.' }], { storage }).open();
  const turn = await ended(conversation.answer((await ask('Wipe it')).waitingFor.call.id, true));
  expect(turn.end.status).toBe('completed');
  expect(conversation.state.problem).toContain('The disk is full.');
});

test.each([
  ['ask_user', 'which pauses the run'],
  ['form', 'which asks while it runs'],
])('each of two questions at once gets its own answer, from %s, %s', async (name) => {
  const calls = ['A?', 'B?'].map((question) => ({ name, arguments: { question } }));
  const { open, seen, runtime } = setUp([{ calls }, { text: 'Done.' }]);
  runtime.toolRegistry.register({
    ...askUser,
    name: 'form',
    callback: ({ question }, { ask }) => ask({ text: question }),
  });
  const { conversation, turns } = await open();
  await conversation.send({ content: 'Go' });
  for (const text of ['A?', 'B?']) {
    await expect.poll(() => turns()[0].waitingFor?.question.text).toBe(text);
    await conversation.answer(turns()[0].waitingFor.call.id, `Yes to ${text}`);
  }
  await expect.poll(() => turns()[0].end?.status).toBe('completed');
  expect(seen().slice(-2)).toEqual(['Yes to A?', 'Yes to B?']);
});
