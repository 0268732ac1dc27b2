import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { Hono } from 'hono';
import { onTestFinished } from 'vitest';

/** An MCP server on loopback that wants OAuth with PKCE, and is its own authorization server. It approves at once. */
export async function serveOAuthMcp() {
  const state = { requests: 0, issued: 0, valid: '', challenge: '' };
  const mcp = createMcpHandler(() => {
    const server = new McpServer({ name: 'notes', version: '1' });
    const result = { content: [{ type: 'text', text: 'The notes' }] };
    server.registerTool('read', { annotations: { readOnlyHint: true } }, () => result);
    return server;
  });
  const app = new Hono();
  const server = createServer(getRequestListener(app.fetch)).on('request', () => state.requests++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${server.address().port}`;

  app.get('/resource', (context) => context.json({ resource: `${origin}/mcp`, authorization_servers: [origin] }));
  app.get('/.well-known/oauth-authorization-server', (context) =>
    context.json({
      issuer: origin,
      authorization_endpoint: `${origin}/authorize`,
      token_endpoint: `${origin}/token`,
      registration_endpoint: `${origin}/register`,
      response_types_supported: ['code'],
      code_challenge_methods_supported: ['S256'],
    }),
  );
  app.post('/register', async (context) => context.json({ ...(await context.req.json()), client_id: 'client' }, 201));
  app.get('/authorize', (context) => {
    const query = context.req.query();
    state.challenge = query.code_challenge;
    return context.redirect(`${query.redirect_uri}?${new URLSearchParams({ code: 'granted', state: query.state })}`);
  });
  app.post('/token', async (context) => {
    const { code_verifier = '', refresh_token } = await context.req.parseBody();
    const isProven = createHash('sha256').update(code_verifier).digest('base64url') === state.challenge;
    if (!isProven && refresh_token !== `refresh-${state.issued}`) return context.json({ error: 'invalid_grant' }, 400);
    state.valid = `access-token-${++state.issued}`;
    return context.json({ access_token: state.valid, token_type: 'Bearer', refresh_token: `refresh-${state.issued}` });
  });
  app.all('/mcp', (context) =>
    state.valid && context.req.header('authorization') === `Bearer ${state.valid}`
      ? mcp.fetch(context.req.raw)
      : context.body(null, 401, { 'WWW-Authenticate': `Bearer resource_metadata="${origin}/resource"` }),
  );
  return { url: `${origin}/mcp`, state };
}
