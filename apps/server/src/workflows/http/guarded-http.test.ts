import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { node, run, started } from '../../../../../packages/workflows/src/workflows.fixture.ts';
import { addressPolicy } from './addresses.ts';
import { GuardedHttp } from './guarded-http.ts';

/** A server on loopback that echoes each request as JSON, unless `answer` ends the response. */
async function serve(answer = (_request, _response) => {}) {
  const requests = [];
  const server = http.createServer(async (request, response) => {
    requests.push({ method: request.method, url: request.url, headers: request.headers, body: await text(request) });
    answer(request, response);
    if (!response.writableEnded)
      response.setHeader('content-type', 'application/json').end(JSON.stringify(requests.at(-1)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address();
  return { port, origin: `http://127.0.0.1:${port}`, requests };
}

const redirecting = (status, location) =>
  serve((request, response) => request.url === '/' && response.writeHead(status, { location }).end());

/** Runs one http node. Every name resolves to loopback, which is allowed unless `allow` says otherwise. */
async function send(settings, { input = {}, secrets = {}, allow = ['127.0.0.1'], resolve = loopback } = {}) {
  const guarded = new GuardedHttp(
    { reveal: async (name) => secrets[name] && { name, ...secrets[name] } },
    { allow, resolve },
  );
  onTestFinished(() => guarded.close());
  const effects = { http: (request, call) => guarded.send(request, call) };
  return run(started(node('it', 'http', settings)), input, { effects });
}
const loopback = async () => [{ address: '127.0.0.1', family: 4 }];

describe('a value stays one value', () => {
  const input = { value: 'a/../b?c=1&d#e "q" \\ %41 +\r\nx-evil: 1 报销 {{secrets.CRM}}' };

  test('in a URL, a header and a JSON body', async () => {
    const { origin, requests } = await serve();
    const url = `${origin}/to/{{input.value}}?q={{input.value}}`;
    await send({ url, headers: { 'X-Note': '{{input.value}}' }, body: { a: 'Re: {{input.value}}' } }, { input });
    const [{ method, headers, body, ...request }] = requests;
    const { pathname, searchParams } = new URL(request.url, origin);
    expect(pathname.split('/').map(decodeURIComponent)).toEqual(['', 'to', input.value]);
    expect([...searchParams]).toEqual([['q', input.value]]);
    expect([headers['x-note'], headers['x-evil']]).toEqual([
      expect.stringContaining('%0D%0Ax-evil: 1 %E6%8A'),
      undefined,
    ]);
    expect([method, headers['content-type'], JSON.parse(body)]).toEqual([
      'POST',
      'application/json',
      { a: `Re: ${input.value}` },
    ]);
    expect(headers['idempotency-key']).toMatch(/^[0-9a-f]{64}$/);
  });

  test('in a form', async () => {
    const { origin, requests } = await serve();
    await send({ url: origin, format: 'form', body: { a: '{{input.value}}' } }, { input });
    expect([...new URLSearchParams(requests[0].body)]).toEqual([['a', input.value]]);
  });
});

describe('private addresses', () => {
  test('are told from public ones', () => {
    const closed =
      '0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 169.254.1.1 172.16.0.1 192.168.1.1 224.0.0.1 :: ::1 fe80::1 fd00::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1:: nonsense';
    expect(closed.split(' ').filter(addressPolicy([]))).toEqual([]);
    expect(['93.184.216.34', '2606:2800:220:1::1'].every(addressPolicy([]))).toBe(true);
    expect(closed.split(' ').filter(addressPolicy(['10.1.0.0/16', '::1']))).toEqual(['10.1.2.3', '::1']);
    expect(() => addressPolicy(['intranet'])).toThrow('neither an IP address nor a range');
  });

  test.each(['127.0.0.1', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]', 'app.test'])('%s is refused', async (host) => {
    const { port, requests } = await serve();
    const { error } = await send({ url: `http://${host}:${port}/` }, { allow: [] });
    expect([error.message, requests]).toEqual([expect.stringMatching(/private address.*MORTISE_ALLOW_PRIVATE/), []]);
  });

  test('a name is resolved once, for the check and the connection alike', async () => {
    const { port } = await serve();
    const asked = [];
    const { output } = await send(
      { url: `http://app.test:${port}/` },
      { resolve: (name) => asked.push(name) && loopback() },
    );
    expect([output.status, asked]).toEqual([200, ['app.test']]);
  });

  test.each(['127.0.0.2', 'inner.test'])('a redirect to %s is refused', async (host) => {
    const inner = await serve();
    const { origin } = await redirecting(302, `http://${host}:${inner.port}/`);
    const { error } = await send({ url: origin }, { resolve: async () => [{ address: '127.0.0.2', family: 4 }] });
    expect(error.message).toContain(`${host} is a private address`);
  });
});

describe('a redirect', () => {
  test('keeps a write within its origin, and takes it nowhere else', async () => {
    const other = await serve();
    const [near, far] = [await redirecting(301, '/new'), await redirecting(307, other.origin)];
    expect((await send({ url: near.origin, body: 1 })).output.body).toMatchObject({
      url: '/new',
      method: 'POST',
      body: '1',
    });
    expect((await send({ url: far.origin, body: 1 })).error.message).toContain('POST was redirected');
    expect(other.requests).toEqual([]);
  });

  test.each([
    ['/', 'more than 5 times'],
    ['data:,hello', 'neither HTTP nor HTTPS'],
  ])('to %s fails', async (location, says) => {
    expect((await send({ url: (await redirecting(302, location)).origin })).error.message).toContain(says);
  });
});

test('an answer past the limit fails the node', async () => {
  const { origin } = await serve((_request, response) => response.end(Buffer.alloc(6e6)));
  expect((await send({ url: origin })).error.message).toContain('over 5 MB');
});

describe('a secret', () => {
  const value = 'hunter2/a+b="c" d';
  const headers = { Authorization: 'Bearer {{secrets.CRM}}' };
  const boundTo = ({ origin }) => ({ secrets: { CRM: { value, origins: [origin] } } });

  test.each([200, 401])('reaches its host, and is in no record of a %i that echoes it', async (status) => {
    const server = await serve((_request, response) => (response.statusCode = status));
    const outcome = await send(
      { url: `${server.origin}/{{secrets.CRM}}?key={{secrets.CRM}}`, headers },
      boundTo(server),
    );
    const url = '/hunter2/a%2Bb%3D%22c%22%20d?key=hunter2%2Fa%2Bb%3D%22c%22%20d';
    expect(server.requests).toMatchObject([{ url, headers: { authorization: `Bearer ${value}` } }]);
    expect(JSON.stringify(outcome)).toContain('[secret CRM]');
    expect(JSON.stringify(outcome)).not.toContain('hunter2');
  });

  test('goes to no other host', async () => {
    const [home, other] = [await serve(), await serve()];
    const { error } = await send({ url: other.origin, headers }, boundTo(home));
    expect([error.message, other.requests]).toEqual([expect.stringContaining(`goes only to ${home.origin}`), []]);
  });

  test('does not follow a redirect to one, in a header or in the URL', async () => {
    const other = await serve();
    const plain = await redirecting(302, other.origin);
    await send({ url: plain.origin, headers }, boundTo(plain));
    const telling = await redirecting(302, `${other.origin}/?key=${encodeURIComponent(value)}`);
    expect((await send({ url: telling.origin, headers }, boundTo(telling))).error.message).toContain('goes only to');
    expect(other.requests.map((request) => request.headers.authorization)).toEqual([undefined]);
  });

  test('that is missing stops the request', async () => {
    const { origin, requests } = await serve();
    expect([(await send({ url: origin, headers })).error.message, requests]).toEqual([
      expect.stringContaining('no secret "CRM"'),
      [],
    ]);
  });
});
