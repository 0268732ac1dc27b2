import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { Validator } from '@seriousme/openapi-schema-validator';
import { expect, test } from 'vitest';
import { PUBLIC } from '../accounts/team.fixture.ts';
import { everyRoute, serveInProcess } from './client.fixture.ts';

const routes = everyRoute().filter((route) => route.includes(' /api/'));

/** `fetch` does not let a caller choose the Host header. */
async function send({ origin }, route, headers = {}, body = undefined) {
  const [method, path] = route.replace(/:\w+/, 'absent').split(' ');
  const [response] = await once(request(origin, { method, path, headers, agent: false }).end(body), 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

const refusal = ({ status, body }) => `${status} ${JSON.parse(body).error.code}`;

test('every route refuses other sites, and strangers unless it is public', async () => {
  const server = await serveInProcess();
  for (const route of routes) await expectGuarded(server, route);
});

async function expectGuarded(server, route) {
  const authorization = `Bearer ${server.token}`;
  for (const foreign of [
    { host: 'example.test' },
    { host: 'localhost.example.test' },
    { origin: 'http://example.test' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
  ]) {
    expect(refusal(await send(server, route, { authorization, ...foreign })), route).toBe('403 forbidden');
  }
  expect([401, 403, 500], route).not.toContain(
    (await send(server, route, { authorization, origin: server.origin })).status,
  );
  if (PUBLIC.includes(route)) return;
  for (const headers of [{}, { authorization: `${authorization}x` }, { authorization: server.token }]) {
    expect(refusal(await send(server, route, headers)), route).toBe('401 not_signed_in');
  }
  expect(refusal(await send(server, `${route}?token=${server.token}`)), route).toBe('401 not_signed_in');
}

test('every route refuses a huge body unread', async () => {
  const server = await serveInProcess();
  const headers = { authorization: `Bearer ${server.token}`, 'content-length': 60_000_000 };
  for (const route of routes.filter((route) => !route.startsWith('GET'))) {
    // A route for accounts is refused sooner still, since this server has none.
    expect(['413 too_large', '409 not_configured'], route).toContain(refusal(await send(server, route, headers)));
  }
});

test('the OpenAPI document is valid, and describes every route', async () => {
  const { body } = await (await serveInProcess()).call('GET', '/openapi.json');
  const described = Object.entries(body.paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replace(/{(\w+)}/g, ':$1')}`),
  );
  expect(described.length).toBeGreaterThan(10);
  expect(described.sort()).toEqual([...routes].sort());
  expect(await new Validator().validate(body)).toEqual({ valid: true });
  // The schema of OpenAPI cannot say this.
  for (const [path, methods] of Object.entries(body.paths)) {
    for (const { parameters = [] } of Object.values(methods)) {
      const declared = parameters.filter((parameter) => parameter.in === 'path').map(({ name }) => name);
      expect(declared.sort(), path).toEqual((path.match(/(?<={)\w+/g) ?? []).sort());
    }
  }
});

test('only the printed code gets the token', async () => {
  const { call, url, token } = await serveInProcess();
  expect((await call('POST', '/sign-in', { code: url.split('#code=')[1] })).body).toEqual({ token });
  for (const code of ['', token]) expect((await call('POST', '/sign-in', { code })).status).toBe(401);
});

test('a body that is not what the route takes is explained', async () => {
  const server = await serveInProcess();
  const headers = { authorization: `Bearer ${server.token}`, 'content-type': 'application/json' };
  expect(refusal(await send(server, 'POST /api/pages', headers, '{"name":'))).toBe('400 invalid_request');
  expect((await server.call('POST', '/pages', { name: 7 })).body.error.message).toMatch(/^name: .*expected string/);
  expect((await server.call('GET', '/pages')).body.pages).toEqual([]);
});

test('the studio and the frame each get their own policy, and only the frame takes an opaque origin', async () => {
  const server = await serveInProcess();
  const { origin } = server;
  const studio = await send(server, 'GET /');
  expect(studio.body).toBe('studio');
  expect(studio.headers['content-security-policy'].split('; ')).toEqual(
    expect.arrayContaining([
      "script-src 'self'",
      `frame-src ${origin}/frame/ ${origin}/app-sandbox`,
      "frame-ancestors 'none'",
    ]),
  );
  expect((await send(server, 'GET /', { origin: 'null' })).status).toBe(403);

  const frame = await send(server, 'GET /frame/', { origin: 'null' });
  expect(frame.body).toBe('frame');
  expect(frame.headers['connection-allowlist']).toBe('(response-origin)');
  expect(frame.headers['x-dns-prefetch-control']).toBe('off');
  expect(frame.headers['content-security-policy']).toBe(
    `sandbox allow-scripts allow-forms; default-src 'none'; script-src ${origin}/frame/ 'unsafe-eval'; ` +
      `style-src ${origin}/frame/ 'unsafe-inline'; img-src data: blob:; font-src data:; form-action 'none'; ` +
      `base-uri 'none'; frame-ancestors ${origin}`,
  );
  // The frame's page must never be served outside its sandbox.
  for (const path of ['/frame', '/frame/../studio/index.html', '/frame/..%2fstudio/index.html', '//frame/']) {
    expect(['frame', 'studio']).not.toContain((await send(server, `GET ${path}`)).body);
  }
});
