import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../../../test/mortise-process.ts';
import { describeWith } from '../../../../test/needs.ts';
import { call } from '../run/run.fixture.ts';
import { connected, everything, listen, officialServer } from './mcp.fixture.ts';

const done = { text: 'Done.' };
const overStdio = { ...everything, command: process.execPath, args: [officialServer('everything'), 'stdio'] };

test('the filesystem server, from an mcp.json: a read runs, and a write waits', async () => {
  const folder = scratchFolder();
  const [config, note] = ['mcp.json', 'note.txt'].map((name) => path.join(folder, name));
  const files = { command: process.execPath, args: [officialServer('filesystem'), '.'] };
  writeFileSync(config, JSON.stringify({ mcpServers: { files } }));
  const script = [
    call('files__write_file', { path: note, content: '你好' }),
    call('files__read_text_file', { path: note }),
    done,
  ];
  const { run, runtime, mcp, shown, warnings } = await connected(script, { mcpConfigPaths: [config] });
  expect(mcp.servers).toMatchObject([{ name: 'files', transport: 'stdio', status: 'connected' }]);

  const { status, state } = await run();
  expect([status, existsSync(note)]).toEqual(['waiting', false]);
  const { changes } = await runtime.resume(state, true);
  expect([readFileSync(note, 'utf8'), shown(-1).endsWith('你好')]).toEqual(['你好', true]);
  expect([changes, warnings]).toEqual([[{ action: 'ran', subject: 'Write File' }], []]);
});

test('the MCP Apps example gives a card, its page, and calls from that page', async () => {
  const app = { command: process.execPath, args: [officialServer('basic-vanillajs'), '--stdio'] };
  const { run, mcp } = await connected([call('app__get-time'), done], { mcpServers: { app } });
  const cards = [];
  await run({ onApproval: () => true, onCardReady: (card) => cards.push(card) });

  expect(cards).toMatchObject([{ format: 'mcp-app', server: 'app', mcp: { result: { content: [{ type: 'text' }] } } }]);
  expect((await mcp.readResource('app', cards[0].resourceUri)).contents[0].text).toMatch(/<html/i);
  expect(await mcp.callTool('app', { name: 'get-time' })).toEqual({ needsApproval: true });
  expect((await mcp.callTool('app', { name: 'get-time', approved: true })).content[0].text).toMatch(/^\d{4}-/);
});

describe('server-everything', () => {
  async function startOverHttp(mode, port) {
    const preload = new URL('../../../../test/loopback-only.js', import.meta.url).href;
    const child = spawn(process.execPath, ['--import', preload, officialServer('everything'), mode], {
      env: { PORT: String(port) },
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    const exited = once(child, 'exit');
    const stop = () => child.kill('SIGKILL') && exited;
    onTestFinished(stop);
    await new Promise((resolve) => child.stderr.on('data', (text) => String(text).includes(`${port}`) && resolve()));
    return stop;
  }

  test.each([
    ['streamableHttp', '/mcp', 'http'],
    // In capitals the path gives no hint, so the new transport is tried first.
    ['sse', '/SSE', 'sse'],
  ])('over %s from a bare url, and again after it restarts', async (mode, route, transport) => {
    const { port, stop: free } = await listen(() => new Response());
    free();
    const stop = await startOverHttp(mode, port);
    const sum = call('all__get-sum', { a: 2, b: 40 });
    const all = { ...everything, url: `http://127.0.0.1:${port}${route}` };
    const { run, mcp, results } = await connected([sum, done, sum, done], { mcpServers: { all } });
    expect(mcp.servers).toMatchObject([{ transport, status: 'connected', protocolVersion: '2025-11-25' }]);
    await run();
    await stop();
    await startOverHttp(mode, port);
    await run();
    expect(results().map(({ text }) => text)).toEqual(Array(2).fill('The sum of 2 and 40 is 42.'));
  });

  test('progress is shown and renews the time limit, and a cancel ends the call', async () => {
    const slow = (duration, steps) => call('all__trigger-long-running-operation', { duration, steps });
    const config = { mcpServers: { all: overStdio }, toolTimeoutMs: 1500 };
    const { run, events, results } = await connected([slow(2, 10), slow(30, 1), done, slow(30, 300)], config);
    await run();
    expect(events.find(({ type }) => type === 'tool_progress').progress).toMatchObject({ progress: 1, total: 10 });
    expect(results()).toMatchObject([{ isError: false }, { text: expect.stringContaining('silent for 1.5 s') }]);

    const controller = new AbortController();
    const onEvent = ({ type }) => type === 'tool_progress' && controller.abort();
    expect((await run({ signal: controller.signal, onEvent })).status).toBe('cancelled');
  });

  test('its form reaches the user, who may take longer than the time limit', async () => {
    const form = call('all__trigger-elicitation-request');
    const config = { mcpServers: { all: overStdio }, toolTimeoutMs: 1500 };
    const { run, results } = await connected([form, done, form, done], config);
    const asked = [];
    const onQuestion = (question) =>
      asked.push(question) && new Promise((resolve) => setTimeout(resolve, 1700, '{"name":"Ada"}'));
    await run({ onApproval: () => true, onQuestion });
    expect(asked).toMatchObject([{ server: 'all', fields: { required: ['name'] } }]);
    expect(results()[0].text).toContain('Ada');

    expect((await run({ onApproval: () => true })).status).toBe('completed');
    expect(results()[1].text).toContain('got no usable answer from the user');
  });

  test('a form that could be for either of two runs is shown to neither', async () => {
    const slow = call('all__trigger-long-running-operation', { duration: 30, steps: 300 });
    const first = await connected([slow], { mcpServers: { all: overStdio } });
    const second = await connected([call('all__trigger-elicitation-request'), done], { mcpServers: first.mcp });
    const asked = [];
    const callbacks = { onApproval: () => true, onQuestion: (question) => asked.push(question) && '' };
    const waiting = first.run(callbacks);
    await expect.poll(() => first.events.some(({ type }) => type === 'tool_progress'), { timeout: 20_000 }).toBe(true);
    await second.run(callbacks);
    first.runtime.cancel();
    await waiting;
    expect([asked, first.warnings]).toEqual([[], [expect.stringContaining('while it served several runs')]]);
  });
});

describeWith(['python-mcp'], 'a server on the Python SDK', (needs) => {
  test('gives structured results and progress, and asks for a form', async () => {
    const trips = { command: needs['python-mcp'], args: [path.join(import.meta.dirname, 'trip-server.fixture.py')] };
    const script = [call('trips__forecast', { city: '北京' }), call('trips__book', { city: 'Oslo' }), done];
    const { run, mcp, results, events, warnings } = await connected(script, { mcpServers: { trips } });
    await run({ onApproval: () => true, onQuestion: () => '3' });

    expect([mcp.servers[0].protocolVersion, warnings]).toEqual(['2026-07-28', []]);
    expect(results()).toMatchObject([{ structuredContent: { city: '北京', celsius: 2 } }, { text: '3 seats to Oslo' }]);
    expect(events.find(({ type }) => type === 'tool_progress').progress).toMatchObject({ progress: 1, total: 2 });
  });
});
