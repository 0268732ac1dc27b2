import { ToolRegistry } from '@mortise/agent';
import { expect, test, vi } from 'vitest';
import { call, mockModel, serveInProcess } from '../api/client.fixture.ts';
import { commitAt, openStore } from '../store/store.fixture.ts';
import { EarlierWrites } from './earlier-writes.ts';
import { endInterruptedRuns } from './runner.ts';

const insert = (text) => ({
  tool: 'diff_update_page_dsl',
  args: { ops: [{ op: 'insert', markup: `<Text>${text}</Text>` }] },
});
const plan = (...steps) =>
  call('submit_plan', {
    type: 'plan',
    plan_id: 'plan',
    steps: steps.map((step, index) => ({ step_id: index + 1, type: 'tool', name: 'Step', args: {}, ...step })),
  });

test('a model that sends its whole plan again repeats no write, nor a call that may have been one', async () => {
  const [mail, charge] = [vi.fn(() => 'Sent.'), vi.fn(() => new Promise(() => {}))];
  const tools = Object.entries({ mail, charge }).map(([name, callback]) => ({ name, description: name, callback }));
  const model = await mockModel([
    plan(insert('First'), { tool: 'mail' }, { tool: 'charge' }, insert('Last')),
    plan(insert('First'), { tool: 'mail' }, insert('Last'), { tool: 'charge' }),
    { text: 'Check the charge.' },
  ]);
  const first = await serveInProcess({ env: model.env, tools });
  const { id, send } = await first.openPage();
  const { runId } = (await send('Do it all')).body;
  await vi.waitUntil(() => charge.mock.calls.length > 0, 20_000);
  expect(await first.call('POST', `/runs/${runId}/continue`)).toMatchObject({ status: 409 });
  await first.stop();

  const second = await serveInProcess({ env: model.env, tools, folder: first.folder });
  const page = await second.openPage(id);
  const { request, end } = await page.stream.ended((await second.call('POST', `/runs/${runId}/continue`)).body.runId);
  expect([request.content, end.status]).toEqual(['Continue', 'completed']);
  expect(JSON.stringify((await page.read()).page).match(/First|Last/g)).toEqual(['First', 'Last']);
  expect([mail.mock.calls.length, charge.mock.calls.length]).toEqual([1, 1]);
  expect(JSON.stringify(model.requests[1].messages)).toMatch(/cut off by a restart.*Sent\./);
  expect(JSON.stringify(model.requests[2].messages)).toContain('was under way at the interruption');
  expect((await second.call('POST', `/runs/${runId}/continue`)).body.error.code).toBe('not_interrupted');
});

test.each([true, false])('a call that died before its result is done only if it committed: %s', async (commits) => {
  const { workspace, page, begin, another } = await openStore();
  const { run, log } = await begin();
  for (const id of ['reported', 'cut']) {
    log({ type: 'tool_call_start', call: { id, name: 'write', arguments: '' }, by: 'model' });
    log({ type: 'tool_call_delta', callId: id, fragment: `{ "what": "${id}" }` });
    log({ type: 'tool_executing', callId: id });
    if (id === 'cut' && !commits) break;
    await workspace.pages.append(page.id, commitAt(id === 'cut' ? 2 : 1, { turn: run.id }), page.page);
    if (id === 'reported')
      log({ type: 'tool_call_end', result: { callId: id, text: 'OK', isError: false, changes: [{}] } });
  }
  await workspace.runs.flush();
  await endInterruptedRuns(await another());

  const registry = new ToolRegistry();
  registry.register({ name: 'write', description: 'Writes', inputSchema: { type: 'object' }, callback: () => '' });
  const earlier = await EarlierWrites.of(workspace.runs, run.id);
  const isSkipped = async (what) => Boolean(await earlier.answer({ name: 'write', args: { what } }, registry, false));
  expect([await isSkipped('cut'), await isSkipped('new'), await isSkipped('reported')]).toEqual([commits, false, true]);
  expect(await isSkipped('reported')).toBe(false);
});
