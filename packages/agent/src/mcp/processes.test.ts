import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../../../test/mortise-process.ts';
import { call, setUp } from '../run/run.fixture.ts';
import { McpConnections } from './index.ts';
import { connected } from './mcp.fixture.ts';

const done = { text: 'Done.' };
const script = path.join(import.meta.dirname, 'process-server.fixture.js');
const server = (...habits) => ({ command: process.execPath, args: [script, ...habits] });
const about = async (mcp, name) => (await mcp.callTool(name, { name: 'about' })).structuredContent;

/** How many live processes have `mark` among their arguments. */
const running = (mark) => execFileSync('ps', ['-eww', '-o', 'args'], { encoding: 'utf8' }).split(mark).length - 1;

test('each server that fails is reported by name and cause, with no secret, and the rest work', async () => {
  const mcpServers = {
    absent: { command: 'no-such-command-anywhere' },
    broken: { ...server('broken'), env: { KEY: 'sk-0123456789' } },
    mute: { ...server('mute'), timeout: 0.3 },
    lost: { ...server(), cwd: '/no/such/folder' },
    off: { ...server(), disabled: true },
    strict: server('strict'),
  };
  const { mcp, warnings, run, shown } = await connected([call('strict__about'), done], { mcpServers });
  expect(mcp.servers.map(({ status }) => status)).toEqual([...Array(4).fill('failed'), 'disabled', 'connected']);
  expect(warnings.toSorted()).toEqual([
    expect.stringMatching(/"absent".*"no-such-command-anywhere" was not found/),
    expect.stringMatching(/"broken".*process ended.*The key \[hidden\] is not valid/s),
    expect.stringMatching(/"lost".*\/no\/such\/folder, does not exist/),
    expect.stringMatching(/"mute".*did not answer in 0.3 s/),
  ]);
  await run();
  // Its result has no content, only structuredContent.
  expect(shown(-1)).toMatch(/"pid":\d+/);
});

test('a password in an argument is hidden, and a tool name that matches nothing is reported', async () => {
  const echo = [
    '-e',
    'console.error(process.argv[1]); process.exit(1)',
    'postgresql://bob:S3cretPassw0rd@localhost/db',
  ];
  const mcpServers = { db: { command: process.execPath, args: echo }, typo: { ...server(), disabledTools: ['abut'] } };
  expect((await connected([], { mcpServers })).warnings.toSorted()).toEqual([
    expect.stringContaining('postgresql://[hidden]@localhost/db'),
    expect.stringContaining('"typo" has no tool "abut"'),
  ]);
});

test('with no logger, problems go to the console', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  await connected([], { logger: undefined, mcpConfigPaths: ['/no/such/mcp.json'], skillPaths: ['/no/such/skills'] });
  expect(warn.mock.calls.flat()).toEqual([
    '/no/such/skills: It does not exist.',
    '/no/such/mcp.json: It does not exist.',
  ]);
});

test("a server gets its own variables and not the host's", async () => {
  vi.stubEnv('PRIVATE', 'secret');
  onTestFinished(() => vi.unstubAllEnvs());
  const envFile = path.join(scratchFolder(), '.env');
  writeFileSync(envFile, '\uFEFFOTHER="from file"\r\nKEY=loses\r\n');
  const { mcp } = await connected([], { mcpServers: { it: { ...server(), envFile, env: { KEY: 8080 } } } });
  expect(await about(mcp, 'it')).toEqual({ pid: expect.any(Number), KEY: '8080', OTHER: 'from file' });
});

test('a crash fails the call with its cause, and the next call starts the server again', async () => {
  const { run, results, mcp, warnings } = await connected([call('it__crash'), call('it__about'), done], {
    mcpServers: { it: server() },
  });
  await run();
  expect(results()).toMatchObject([
    { isError: true, text: expect.stringContaining('Out of cheese') },
    { isError: false },
  ]);
  expect([mcp.servers[0].status, mcp.problems, warnings.length]).toEqual(['connected', [], 1]);
});

test('destroy leaves no process, even one that ignores signals behind a launcher', async () => {
  const mark = crypto.randomUUID();
  const it = { command: 'sh', args: ['-c', '"$0" "$@"; true', process.execPath, script, 'stubborn', mark] };
  const { runtime, mcp } = await connected([], { mcpServers: { it } });
  expect(running(mark)).toBe(2);
  await runtime.destroy();
  await expect.poll(() => running(mark)).toBe(0);
  await expect(about(mcp, 'it')).rejects.toThrow('closed');
  expect(running(mark)).toBe(0);
});

test('neither a cancel nor destroy waits for a server that is still starting', async () => {
  const mark = crypto.randomUUID();
  const { runtime, run } = setUp([], { mcpServers: { it: { ...server('mute', mark), timeout: 600 } } });
  const result = run();
  await expect.poll(() => running(mark), { timeout: 20_000 }).toBe(1);
  runtime.cancel();
  expect((await result).status).toBe('cancelled');
  await runtime.destroy();
  expect(running(mark)).toBe(0);
});

test('runtimes share connections, and a reload restarts only what changed', async () => {
  const config = path.join(scratchFolder(), 'mcp.json');
  const save = (mcpServers) => writeFileSync(config, JSON.stringify({ mcpServers }));
  const mark = crypto.randomUUID();
  save({ kept: server(), changed: server(), removed: server(mark) });
  const shared = new McpConnections({ mcpConfigPaths: [config] });
  onTestFinished(() => shared.close());
  const first = await connected([], { mcpServers: shared });
  const second = await connected([done], { mcpServers: shared });
  const before = await about(shared, 'kept');
  await first.runtime.destroy();

  save({ kept: server(), changed: { ...server(), env: { KEY: 'new' } } });
  await shared.reload();
  await second.run();
  expect([await about(shared, 'kept'), (await about(shared, 'changed')).KEY, running(mark)]).toEqual([
    before,
    'new',
    0,
  ]);
  expect(second.offered(0).filter((name) => name.endsWith('about'))).toEqual(['kept__about', 'changed__about']);
});
