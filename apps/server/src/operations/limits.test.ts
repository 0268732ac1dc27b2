import { once } from 'node:events';
import { get } from 'node:http';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, onTestFinished, test } from 'vitest';
import { freePort } from '../../../../test/postgres.ts';
import { insertText, longAnswer, mockModel, serveInProcess } from '../api/client.fixture.ts';
import { limitsFrom } from './settings.ts';

test('a run too many is refused with nothing stored, and its place is free once another ends', async () => {
  const { env } = await mockModel([{ ...longAnswer, delayMs: 5 }, { text: 'Done.' }]);
  const server = await serveInProcess({ env: { ...env, MORTISE_RUNS_AT_ONCE: '1' } });
  const [first, second] = [await server.openPage(), await server.openPage()];
  const { runId } = (await first.send('Go on for long')).body;
  await first.stream.until(() => first.stream.dataOf('agent').some(({ type }) => type === 'text'));
  expect(await second.send('Refused')).toMatchObject({ status: 429, body: { error: { code: 'too_many_runs' } } });
  await server.call('POST', `/runs/${runId}/cancel`);
  await first.stream.ended(runId);
  await second.ask('Taken');
  expect(second.stream.turns()).toMatchObject([{ request: { content: 'Taken' }, end: { status: 'completed' } }]);
});

test("a request too many is told when to come back, and strangers and probes use up nobody's share", async () => {
  const { origin, token } = await serveInProcess({ env: { MORTISE_REQUESTS_PER_MINUTE: '2' } });
  const thrice = async (path, headers = {}) => {
    const answers = [];
    for (let count = 0; count < 3; count++) answers.push(await fetch(origin + path, { headers }));
    return answers.map(({ status, headers }) => (Number(headers.get('retry-after')) > 0 ? `${status} later` : status));
  };
  expect(await thrice('/api/pages')).toEqual([401, 401, 401]);
  expect(await thrice('/hooks/absent/node')).toEqual([404, 404, '429 later']);
  expect(await thrice('/api/pages', { authorization: `Bearer ${token}` })).toEqual([200, 200, '429 later']);
  expect(await thrice('/ready')).toEqual([200, 200, 200]);
});

/** Answers the statuses of a stranger's requests, one for each X-Forwarded-For, to a server that allows an address one. */
async function forwarding({ env = {}, ...reach }, headers) {
  const port = await freePort();
  const { origin } = await serveInProcess({ ...reach, port, env: { MORTISE_REQUESTS_PER_MINUTE: '1', ...env } });
  const statuses = [];
  for (const header of headers)
    statuses.push((await fetch(`${origin}/api/access`, { headers: { 'x-forwarded-for': header } })).status);
  return statuses;
}

const publicUrl = 'https://studio.example.test';

test.each([
  ['two addresses have a share each', { publicUrl }, ['192.0.2.1', '192.0.2.2'], 200],
  ['what the client wrote is ignored', { publicUrl }, ['192.0.2.1', '192.0.2.2, 192.0.2.1'], 429],
  ['a port makes no new address', { publicUrl }, ['192.0.2.1:5000', '::ffff:192.0.2.1'], 429],
  ['an IPv6 network is one address', { publicUrl }, ['2001:db8::1', '[2001:db8::2]:5000'], 429],
  ['words are no address', { publicUrl }, ['unknown', 'other'], 429],
  ['with no proxy it is not believed', {}, ['192.0.2.1', '192.0.2.2'], 429],
  ['a second proxy is skipped', { env: { MORTISE_PROXIES: '2' } }, ['192.0.2.1, 10.0.0.1', '192.0.2.2, 10.0.0.1'], 200],
])('X-Forwarded-For: %s', async (_, options, headers, second) => {
  expect(await forwarding(options, headers)).toEqual([200, second]);
});

test('made-up addresses get twenty shares at most, and refused requests use none', async () => {
  const others = Array.from({ length: 20 }, (_, index) => `192.0.2.${index + 2}`);
  const statuses = await forwarding({ publicUrl }, ['192.0.2.1', '192.0.2.1', ...others]);
  expect(statuses).toEqual([200, 429, ...Array(19).fill(200), 429]);
});

test.each(['5M', '1,000', '-1', '1.5'])('a cap of "%s" stops the start, and is not taken for none', (given) => {
  expect(() => limitsFrom({ MORTISE_TOKENS_PER_MONTH: given })).toThrow(
    `MORTISE_TOKENS_PER_MONTH cannot be "${given}"`,
  );
});

test('readers that have stalled hold no more memory as events go by, and miss nothing', async () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const { origin, token, call } = await serveInProcess();
  const { id, conversationId } = (await call('POST', '/pages')).body;
  const url = `${origin}/api/conversations/${conversationId}/events`;
  const stall = async () => (await once(get(url, { headers: { authorization: `Bearer ${token}` } }), 'response'))[0];
  const readers = await Promise.all(Array.from({ length: 4 }, stall));
  onTestFinished(() => readers.map((reader) => reader.destroy()));

  let { revision } = (await call('POST', `/pages/${id}/edits`, { ops: [insertText('a', 'A')] })).body;
  /** With its inverse, each edit is 400 kB for each reader. */
  async function megabytesAfter(edits) {
    for (let count = 0; count < edits; count++) {
      const ops = [{ op: 'set', id: 'a', text: `${revision} `.padEnd(200_000, 'x') }];
      ({ revision } = (await call('POST', `/pages/${id}/edits`, { ops })).body);
    }
    collect();
    const { heapUsed, external } = process.memoryUsage();
    return (heapUsed + external) / 1e6;
  }
  // The sockets are full by the first reading. If the kernel later takes some more, one reading makes a step.
  const readings = [await megabytesAfter(60)];
  for (let round = 0; round < 3; round++) readings.push(await megabytesAfter(20));
  const growth = readings.slice(1).map((reading, index) => reading - readings[index]);
  expect(Math.min(...growth)).toBeLessThan(1);

  let text = '';
  for await (const piece of readers[0]) {
    text += piece.toString('latin1').replace(/x{100,}/g, '');
    if (text.includes(`"revision":${revision}`)) break;
  }
  const revisions = text.match(/(?<="revision":)\d+/g).map(Number);
  expect(revisions).toEqual(Array.from({ length: 121 }, (_, index) => index + 1));
});
