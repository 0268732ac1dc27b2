import { expect } from 'vitest';
import { client, serveInProcess } from '../api/client.fixture.ts';

/** All that answers with no credential. */
export const PUBLIC = [
  ...['GET /*', 'GET /frame/*', 'GET /app-sandbox', 'GET /health', 'GET /ready'],
  ...['GET /p/:slug', 'GET /p/:slug/page', 'POST /p/:slug/data', 'POST /p/:slug/workflow', 'ALL /hooks/:hook/:node'],
  ...['GET /api/access', 'POST /api/sign-in', 'POST /api/claim', 'POST /api/session'],
  ...['POST /api/invitations/preview', 'POST /api/invitations/accept'],
];

export const PASSWORD = 'a password for tests';
export const accountOf = (name) => ({ name, email: `${name.toLowerCase()}@example.test`, password: PASSWORD });

/** The body of an answer that must be a success. */
export async function ok(answer) {
  const { status, body } = await answer;
  expect(status, JSON.stringify(body)).toBeLessThan(300);
  return body;
}

/** Claims a server. Each person is a client of the workspace that they joined. */
export async function claim({ origin, token }) {
  const stranger = client({ origin, token: '' });
  const as = (session) => ({ ...session, ...client({ origin, ...session }) });
  const operator = as(await ok(stranger.call('POST', '/claim', { token, ...accountOf('Operator') })));

  async function invite(name, role, by = operator) {
    const { secret } = await ok(by.call('POST', '/invitations', { name, role }));
    const person = as(await ok(stranger.call('POST', '/invitations/accept', { secret, account: accountOf(name) })));
    return { ...person, id: (await ok(person.call('GET', '/account'))).id };
  }

  /** The operator, in a new workspace. */
  async function newWorkspace(name) {
    const { id } = await ok(operator.call('POST', '/workspaces', { name }));
    return as({ token: operator.token, workspace: id });
  }

  return { stranger, operator, as, invite, newWorkspace };
}

/** A claimed server that listens beyond loopback, and is reached through it. */
export async function serveTeam(options = {}) {
  const server = await serveInProcess({ host: '0.0.0.0', ...options });
  return { ...server, ...(await claim(server)) };
}
