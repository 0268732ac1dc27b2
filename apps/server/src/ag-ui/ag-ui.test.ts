import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { HttpAgent } from '@ag-ui/client';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { officialServer } from '../../../../packages/agent/src/mcp/mcp.fixture.ts';
import { scratchFolder } from '../../../../test/mortise-process.ts';
import { call, edit, insertText, longAnswer, mockModel, serveInProcess } from '../api/client.fixture.ts';

const done = { text: 'Done.' };
const parameters = { type: 'object', properties: { hint: { type: 'string' } } };
const tools = [{ name: 'pick_colour', description: 'Shows a picker', parameters }];
const approve = (interrupt) => ({ interruptId: interrupt.id, status: 'resolved', payload: { approved: true } });

// The client only warns of an event that it does not know.
beforeEach(() => void vi.spyOn(console, 'warn'));
afterEach(() => {
  const { calls } = console.warn.mock;
  vi.restoreAllMocks();
  expect(calls).toEqual([]);
});

async function setUp(replies, { folder = scratchFolder(), ...options } = {}) {
  const wipe = vi.fn(() => 'Gone.');
  const own = {
    name: 'wipe',
    description: '',
    inputSchema: {},
    annotations: { destructiveHint: true },
    callback: wipe,
  };
  const model = await mockModel(replies, options);
  const start = () => serveInProcess({ env: model.env, tools: [own], folder });
  let server = await start();
  const agent = new HttpAgent({
    url: `${server.origin}/api/ag-ui`,
    headers: { authorization: `Bearer ${server.token}` },
  });
  const events = [];
  agent.subscribe({ onEvent: ({ event }) => void events.push(event) });
  let ids = 0;
  /** Answers the last event, since the client takes a stream that was cut short for a whole one. */
  const run = (input = {}) => agent.runAgent({ tools, ...input }).then(() => events.at(-1));
  return {
    ...{ agent, events, run, wipe, server },
    sent: (index = -1) => model.requests.at(index).messages.map(({ role, content }) => `${role}: ${content ?? ''}`),
    requests: model.requests,
    say(content, input = {}) {
      agent.addMessage({ id: `user-${++ids}`, role: 'user', content });
      return run(input);
    },
    give: (toolCallId, content) => agent.addMessage({ id: `tool-${++ids}`, role: 'tool', toolCallId, content }),
    async restart() {
      await server.stop();
      server = await start();
      agent.url = `${server.origin}/api/ag-ui`;
    },
  };
}

test('a run with a front-end tool and an approval completes, in a new process at each step', async () => {
  const usage = (tokens) => ({ prompt_tokens: tokens, completion_tokens: 1 });
  const { agent, say, give, run, restart, wipe, sent, requests } = await setUp([
    { reasoning: 'A colour first.', text: 'Pick one.', ...call('pick_colour', { hint: 'warm' }), usage: usage(10) },
    { ...call('wipe'), usage: usage(20) },
    { ...done, usage: usage(30) },
  ]);
  const first = await say('Wipe a colour');
  expect(first).toMatchObject({ type: 'RUN_FINISHED', outcome: { type: 'success', pendingToolCallIds: ['call_1_0'] } });

  await restart();
  give('call_1_0', 'Red');
  const second = await run({ tools: [] });
  expect(second.outcome).toMatchObject({ type: 'interrupt', interrupts: [{ toolCallId: 'call_2_0' }] });
  expect(wipe).not.toHaveBeenCalled();

  await restart();
  const third = await run({ resume: agent.pendingInterrupts.map(approve) });
  expect(third).toMatchObject({ type: 'RUN_FINISHED', result: { turn: first.result.turn, changes: [{}] } });
  expect(third.outcome).toEqual({ type: 'success' });
  expect(wipe).toHaveBeenCalledOnce();
  expect([first, second, third].map(({ usage }) => usage[0].inputTokens)).toEqual([10, 20, 30]);
  expect(sent().filter((line) => line.startsWith('tool'))).toEqual(['tool: Red', 'tool: Gone.']);
  expect(requests.map((request) => request.tools)).toEqual(Array(3).fill(requests[0].tools));
  expect(agent.messages).toMatchObject([
    { role: 'user' },
    { role: 'reasoning', content: 'A colour first.' },
    { content: 'Pick one.', toolCalls: [{ function: { name: 'pick_colour', arguments: '{"hint":"warm"}' } }] },
    { role: 'tool', content: 'Red' },
    { toolCalls: [{ function: { name: 'wipe' } }] },
    { role: 'tool', content: 'Gone.' },
    { role: 'assistant', content: 'Done.' },
  ]);
});

test('of several calls in one reply, the client is shown none unanswered but the one that it must answer', async () => {
  const calls = ['pick_colour', 'calculate', 'pick_colour'].map((name) => ({
    name,
    arguments: { expression: '1+1' },
  }));
  const { agent, say, give, run, sent } = await setUp([{ calls }, done]);
  const unanswered = () =>
    agent.messages
      .flatMap(({ toolCalls = [] }) => toolCalls.map(({ id }) => id))
      .filter((id) => !agent.messages.some(({ toolCallId }) => toolCallId === id));
  expect([(await say('Two colours')).outcome.pendingToolCallIds, unanswered()]).toEqual([['call_1_0'], ['call_1_0']]);
  give('call_1_0', 'Red');
  expect([(await run()).outcome.pendingToolCallIds, unanswered()]).toEqual([['call_1_2'], ['call_1_2']]);
  give('call_1_2', 'Blue');
  expect((await run()).outcome).toEqual({ type: 'success' });
  expect(sent().slice(-3)).toEqual(['tool: Red', expect.stringContaining('2'), 'tool: Blue']);
});

test('nothing but a yes approves, a yes counts once, and a client that forgot the interrupt gets it again', async () => {
  const { agent, server, say, run, wipe, sent } = await setUp([call('wipe'), done]);
  const { outcome } = await say('Wipe');
  const yes = approve(outcome.interrupts[0]);
  const post = async (resume) => {
    const { threadId, messages } = agent;
    return (await server.call('POST', '/ag-ui', { threadId, runId: 'r', messages, resume })).body.error.code;
  };
  expect(await post([{ ...yes, payload: { approved: 'false' } }])).toBe('invalid_request');
  agent.pendingInterrupts = [];
  expect((await run({ resume: [{ ...yes, interruptId: 'another' }] })).outcome).toEqual(outcome);

  await run({ resume: [{ ...yes, status: 'cancelled' }] });
  expect(sent().at(-1)).toBe('tool: Not run: the user declined.');
  expect(await post([yes])).toBe('not_waiting');
  expect(wipe).not.toHaveBeenCalled();
});

test("a question, and an MCP server's form, are interrupts", async () => {
  const folder = scratchFolder();
  const all = { command: process.execPath, args: [officialServer('everything'), 'stdio'] };
  const autoApprove = ['trigger-elicitation-request'];
  writeFileSync(path.join(folder, 'mcp.json'), JSON.stringify({ mcpServers: { all: { ...all, autoApprove } } }));
  const replies = [call('ask_user', { question: 'Which?' }), call('all__trigger-elicitation-request'), done];
  const { agent, say, run, sent } = await setUp(replies, { folder });
  const answer = (payload) => run({ resume: [{ ...approve(agent.pendingInterrupts[0]), payload }] });
  expect((await say('Ask')).outcome.interrupts).toMatchObject([{ message: 'Which?' }]);
  expect((await answer('The blue one')).outcome.interrupts).toMatchObject([{ responseSchema: { required: ['name'] } }]);
  expect((await answer({ name: 'Ada' })).outcome).toEqual({ type: 'success' });
  expect(sent().join()).toMatch(/tool: The blue one.*Ada/s);
});

test('the client decides what the history is', async () => {
  const { agent, say, give, run, sent } = await setUp([{ text: 'One.' }, { text: 'Two.' }, call('pick_colour'), done]);
  agent.setMessages([
    { id: 'a', role: 'developer', content: 'Be brief.' },
    { id: 'b', role: 'user', content: 'Elsewhere' },
    { id: 'c', role: 'assistant', content: 'Noted.' },
  ]);
  await say('First', { context: [{ description: 'Screen', value: 'Cart' }] });
  expect(sent()[0]).toContain('Be brief.');
  expect(sent().slice(-3)).toEqual(['user: Elsewhere', 'assistant: Noted.', 'user: First\n\nScreen:\nCart']);

  agent.setMessages(agent.messages.slice(0, -1));
  await run();
  await say('Second');
  expect(sent().slice(-4)).toEqual(['assistant: Noted.', 'user: First', 'assistant: Two.', 'user: Second']);

  // A tool that only shows something is answered along with the next message.
  give('call_3_0', 'Shown');
  expect((await say('Third')).outcome).toEqual({ type: 'success' });
  expect(sent()).toContain('tool: Shown');
  expect(sent().at(-1)).toBe('user: Third');
});

test('a thread about a page edits it, shows its plan, and can be undone', async () => {
  const { agent, server, say } = await setUp([edit(insertText('a', 'A')), done]);
  const page = await server.openPage();
  const { result } = await say('Add a text', { forwardedProps: { pageId: page.id } });
  expect(result.changes).toMatchObject([{ action: 'added', id: 'a' }]);
  expect(agent.messages.filter(({ role }) => role === 'activity')).toMatchObject([
    { activityType: 'plan', content: { tasks: [{ status: 'completed' }] } },
  ]);
  expect((await page.undo(result.turn)).body.changes).toMatchObject([{ action: 'removed', id: 'a' }]);
});

test('a failure is a RUN_ERROR, and hanging up stops the run', async () => {
  const refusal = { status: 401, body: { error: { message: 'No.' } } };
  const { agent, events, server, say } = await setUp([refusal, longAnswer], { delayMs: 5 });
  expect(await say('Fail')).toMatchObject({ type: 'RUN_ERROR', code: 'unauthorized' });

  const running = say('Go on for long');
  await vi.waitUntil(() => events.at(-1).type === 'TEXT_MESSAGE_CONTENT', { timeout: 20_000 });
  agent.abortRun();
  await running;
  const [{ id }] = (await server.call('GET', '/conversations')).body.conversations;
  const stream = await server.follow(id);
  expect((await stream.until(() => stream.turns()[1].end)).status).toBe('cancelled');
});
