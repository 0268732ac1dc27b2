import { applyCommit, emptyPage } from '@mortise/pages';
import { expect, test } from 'vitest';
import { call, edit, insertText, longAnswer, mockModel, serveInProcess } from '../api/client.fixture.ts';
import { nameFromRequest } from './page-name.ts';

async function setUp(replies, { tools = [], ...options } = {}) {
  const model = await mockModel(replies, options);
  const server = await serveInProcess({ env: model.env, tools });
  return { model, server, page: await server.openPage() };
}

const textsOf = ({ page }) => page.children.map(({ id }) => id);
const answering = ({ stream }) => stream.until(() => stream.dataOf('agent').some(({ type }) => type === 'text'));

test('a turn edits the page, streams its commit before the result, and is history for the next', async () => {
  const { model, page } = await setUp([edit(insertText('hello', 'Hello')), { text: 'Added.' }, { text: 'Yes.' }]);
  const { end } = await page.ask('Add a greeting');
  expect(end).toMatchObject({ status: 'completed', modelCalls: 2, changes: [{ action: 'added', id: 'hello' }] });

  const { items, dataOf } = page.stream;
  const resultAt = items.findIndex(({ data }) => data.result?.name === 'diff_update_page_dsl');
  expect(items.slice(0, resultAt).filter(({ event }) => event === 'commit')).toHaveLength(1);
  const stored = await page.read();
  expect(dataOf('commit').reduce(applyCommit, emptyPage())).toEqual(stored.page);

  await page.ask('Is it there?');
  const sent = JSON.stringify(model.requests.at(-1));
  expect([sent.split('Add a greeting').length, sent.split('Is it there?').length]).toEqual([2, 2]);
  expect(sent).toContain('Added.');
  expect((await page.read()).name).toBe('Add a greeting');
});

test('a reader that leaves in mid-answer resumes from its last id, and the run goes on without it', async () => {
  const text = Array.from({ length: 150 }, (_, index) => index).join(' ');
  const { server, page } = await setUp([{ text }], { delayMs: 3 });
  await page.send('Count');
  await answering(page);
  page.stream.close();
  await page.stream.closed;
  const after = page.stream.items.findLast(({ id }) => id).id;

  const textIn = (stream) =>
    stream
      .dataOf('agent')
      .map((event) => event.text ?? '')
      .join('');
  // The first joins the run as it streams. The second finds the deltas merged.
  for (let attempt = 0; attempt < 2; attempt++) {
    const resumed = await server.follow(page.conversationId, `after=${after}`);
    await resumed.until(() => resumed.dataOf('agent').at(-1)?.type === 'run_end');
    expect(textIn(page.stream) + textIn(resumed)).toBe(text);
  }
});

test('stop keeps what was committed, and until then the conversation is busy', async () => {
  const { server, page } = await setUp([edit(insertText('kept', 'Kept')), longAnswer, { text: 'Hi.' }], { delayMs: 2 });
  const { runId } = (await page.send('Add it')).body;
  await answering(page);
  for (const busy of [await page.send('Another'), await page.undo(runId)]) {
    expect(busy).toMatchObject({ status: 409, body: { error: { code: 'run_in_progress' } } });
  }
  await server.call('POST', `/runs/${runId}/cancel`);
  expect((await page.stream.ended(runId)).end).toMatchObject({ status: 'cancelled', changes: [{ id: 'kept' }] });
  expect((await page.ask('Hello')).end.status).toBe('completed');
});

test('stop at any moment leaves whole edits, a true list of them, and a history that the next turn can use', async () => {
  const step = (id) => ({ step_id: id, name: id, tool: 'diff_update_page_dsl', args: { ops: [insertText(id, id)] } });
  const replies = [];
  const respond = () => replies.shift();
  const { server, model } = await setUp(Array(200).fill(respond), { delayMs: 1 });
  const moments = ['run_start', 'reply_start', 'tool_call_delta', 'plan', 'task_status', 'tool_call_end', 'text'];
  for (const moment of moments) {
    replies.splice(0, Infinity, call('submit_plan', { steps: [step('a'), step('b')] }), longAnswer);
    const page = await server.openPage();
    const { runId } = (await page.send('Add two')).body;
    await page.stream.until(() => page.stream.dataOf('agent').some(({ type }) => type === moment));
    await server.call('POST', `/runs/${runId}/cancel`);
    const { end } = await page.stream.ended(runId);
    const kept = textsOf(await page.read());
    expect([[], ['a'], ['a', 'b']], moment).toContainEqual(kept);
    expect(end, moment).toMatchObject({ status: 'cancelled', changes: kept.map((id) => ({ id })) });

    // Two, because the stopped turn's last request may still be on its way.
    replies.splice(0, Infinity, { text: 'Hi.' }, { text: 'Hi.' });
    expect((await page.ask('Hello')).end.status, moment).toBe('completed');
    const { messages } = model.requests.at(-1);
    const answered = messages.filter(({ role }) => role === 'tool').map((message) => message.tool_call_id);
    expect(answered, moment).toEqual(messages.flatMap((message) => message.tool_calls ?? []).map(({ id }) => id));
  }
});

test("undo reverts a whole turn once, and leaves a person's later work", async () => {
  const { server, page } = await setUp([edit(insertText('a', 'A'), insertText('b', 'B')), { text: 'Done.' }]);
  const { id } = await page.ask('Add two');
  await page.edit({ op: 'set', id: 'b', text: 'Mine now' }, insertText('c', 'C'));
  const undo = async () => (await page.undo(id)).body;
  expect(await undo()).toMatchObject({ changes: [{ action: 'removed', id: 'a' }], kept: [{ id: 'b' }] });
  expect((await undo()).changes).toEqual([]);
  expect(textsOf(await page.read())).toEqual(['b', 'c']);

  const later = await server.follow(page.conversationId, 'revision=2');
  expect(later.dataOf('commit')).toMatchObject([{ revision: 3, undoes: id }]);
  expect(later.dataOf('synced')).toEqual([{ undone: [id] }]);
});

test('a refused batch changes nothing and says why', async () => {
  const { page } = await setUp([]);
  const { status, body } = await page.edit(insertText('a', 'A'), { op: 'insert', markup: '<Buton />' });
  expect([status, body.error.code]).toEqual([422, 'edit_refused']);
  expect(body.error.message).toContain('Button');
  expect((await page.read()).revision).toBe(0);
});

test('a fresh conversation starts with no history', async () => {
  const { server, model, page } = await setUp([{ text: 'One.' }, { text: 'Two.' }]);
  await page.ask('The first question');
  const { body } = await server.call('POST', '/conversations', { pageId: page.id });
  const fresh = await server.openPage(page.id);
  expect(fresh.conversationId).toBe(body.id);
  await fresh.ask('The second question');
  expect(JSON.stringify(model.requests.at(-1))).not.toContain('The first question');
});

test('a turn cannot read another page, where its edits would be beyond undo', async () => {
  let other: { id: string };
  const read = () => call('get_canvas_materials_page_schema', { pageId: other.id });
  const { server, page } = await setUp([read, { text: 'No.' }]);
  other = await server.openPage();
  const { tasks } = await page.ask('Look at the other one');
  expect(tasks[0].rounds[0].action.result).toMatchObject({ isError: true, text: expect.stringContaining('not open') });
});

test('deleting a page closes its stream', async () => {
  const { server, page } = await setUp([longAnswer], { delayMs: 2 });
  await page.send('Talk');
  await answering(page);
  expect((await server.call('DELETE', `/pages/${page.id}`)).status).toBe(204);
  await page.stream.closed;
  expect((await page.send('Still there?')).status).toBe(404);
});

test.each([
  ['  Build a pricing page\nwith three plans', 'Build a pricing page'],
  ['Build a pricing page with three plans and a contact form', 'Build a pricing page with three plans and a…'],
  ['👩‍👩‍👧价'.repeat(30), `${'👩‍👩‍👧价'.repeat(24)}…`],
])('an untitled page is named after %j', (request, name) => {
  expect(nameFromRequest(request)).toBe(name);
});
