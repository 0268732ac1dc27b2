import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { node, run, started } from '../../../../../packages/workflows/src/workflows.fixture.ts';
import { QuickJsSandbox } from './sandbox.ts';

const sandbox = new QuickJsSandbox({ workers: 2 });
afterAll(() => sandbox.close());

const evaluation = { variables: {}, now: 0, seed: '', timeoutMs: 30_000 };
const evaluate = (body, more = {}, signal = undefined) => sandbox.evaluate({ ...evaluation, body, ...more }, signal);

test.each([
  ['an endless loop', 'for (;;) {}', 0.2, 'It ran for more than 0.2 s'],
  ['an endless built-in call', 'return /(a+)+$/.test("a".repeat(60) + "!")', 0.2, 'It ran for more than 0.2 s'],
  ['a hog of buffers', 'const all = []; for (;;) all.push(new Uint8Array(1e7))', 30, 'more than 128 MB of memory'],
  [
    'a hog of objects',
    'const all = []; for (;;) all.push({ text: "x".repeat(999) })',
    30,
    'more than 128 MB of memory',
  ],
  ['endless recursion', 'const f = () => f() + 1; return f()', 30, 'stack overflow'],
])('%s fails its node with the cause, and the next code runs', async (_name, code, timeout, cause) => {
  const bad = node('bad', 'code', { code }, { error: 'next' }, { timeout });
  const { output } = await run(started(bad, node('next', 'code', { code: 'return bad.error' })));
  expect(output).toContain(cause);
});

test('other code runs while one hangs, until that is cancelled', async () => {
  const controller = new AbortController();
  const hanging = evaluate('for (;;) {}', {}, controller.signal);
  expect(await Promise.all([1, 2, 3].map((n) => evaluate('return n * 2', { variables: { n } })))).toEqual([2, 4, 6]);
  controller.abort(new Error('Stop'));
  await expect(hanging).rejects.toThrow('Stop');
});

test('code finds nothing of the host, nor of the code before it', async () => {
  await evaluate('globalThis.left = 1; Object.prototype.left = 1');
  const names = ['process', 'require', 'fetch', 'setTimeout', 'std', 'os', 'left'];
  const body = 'return names.filter((name) => name in names.constructor.constructor("return globalThis")())';
  expect(await evaluate(body, { variables: { names } })).toEqual([]);
});

test('time and chance come from the run', async () => {
  const body = 'return [Date.now(), new Date(), Math.random(), Math.random()]';
  const [first, again, other] = await Promise.all(['a', 'a', 'b'].map((seed) => evaluate(body, { now: 5, seed })));
  expect([first, first.slice(0, 2)]).toEqual([again, [5, '1970-01-01T00:00:00.005Z']]);
  expect(new Set([first[2], first[3], other[2]]).size).toBe(3);
});

test("local time is UTC, whatever the server's zone", async () => {
  vi.stubEnv('TZ', 'Asia/Shanghai');
  const elsewhere = new QuickJsSandbox();
  onTestFinished(() => elsewhere.close().then(() => void vi.unstubAllEnvs()));
  const body = 'return [new Date().getHours(), new Date(1970, 0, 1).getTime()]';
  expect(await elsewhere.evaluate({ ...evaluation, body })).toEqual([0, 0]);
});

test('any text goes in and comes back', async () => {
  const text = '"\\\0\n\u2028 报销 😀 \ud83d';
  expect(await evaluate('return text', { variables: { text } })).toBe(text);
});
