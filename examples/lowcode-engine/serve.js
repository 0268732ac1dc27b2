// Serves the designer from its npm packages, and passes the plugin's model calls on with the key from the environment.
import path from 'node:path';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { proxy } from 'hono/proxy';

const { MORTISE_BASE_URL = '', MORTISE_API_KEY, MORTISE_MODEL, PORT = 4330 } = process.env;
if (!URL.canParse(MORTISE_BASE_URL) || !MORTISE_MODEL) {
  console.error('Set MORTISE_BASE_URL and MORTISE_MODEL, and MORTISE_API_KEY if the endpoint needs one.');
  process.exit(2);
}
const endpoint = new URL(MORTISE_BASE_URL);
endpoint.pathname = endpoint.pathname.replace(/\/*(chat\/completions\/*)?$/, '/chat/completions');

// The designer evaluates page code and writes its own frame, so the policy only keeps requests at home.
const POLICY =
  "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; form-action 'self'; frame-ancestors 'self'";

const refusal = (c, status, message) => c.json({ error: { message } }, status);
const folder = (root, prefix) =>
  serveStatic({ root: path.join(import.meta.dirname, root), rewriteRequestPath: (url) => url.slice(prefix.length) });

/** Another site must not be able to spend the key, whether by a request or by a name that resolves to this machine. */
function ownOriginOnly(c, next) {
  const { hostname, origin } = new URL(c.req.url);
  const caller = c.req.header('origin') ?? (c.req.method === 'GET' && origin);
  if (!['127.0.0.1', 'localhost'].includes(hostname) || caller !== origin) {
    return refusal(c, 403, 'Only the designer at this address may call this server.');
  }
  c.header('content-security-policy', POLICY);
  return next();
}

async function callModel(c) {
  const request = await c.req.json().catch(() => undefined);
  if (!request?.messages) return refusal(c, 400, 'Send a chat completion request, as JSON.');
  const reply = await proxy(endpoint, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      ...(MORTISE_API_KEY && { authorization: `Bearer ${MORTISE_API_KEY}` }),
    },
    body: JSON.stringify({ ...request, model: MORTISE_MODEL }),
    signal: c.req.raw.signal,
  }).catch(() => undefined);
  if (!reply) return refusal(c, 502, `The proxy cannot reach ${endpoint.host}. Check MORTISE_BASE_URL.`);

  const headers = [...reply.headers].filter(([name]) => ['content-type', 'retry-after'].includes(name));
  // A provider may quote the key in its refusal.
  const body = reply.ok || !MORTISE_API_KEY ? reply.body : (await reply.text()).replaceAll(MORTISE_API_KEY, '[key]');
  return new Response(body, { status: reply.status, headers });
}

const app = new Hono()
  .use(ownOriginOnly)
  .post('/v1/chat/completions', bodyLimit({ maxSize: 64 * 2 ** 20 }), callModel)
  .get('/settings.json', (c) => c.json({ model: MORTISE_MODEL }))
  .use('/mortise/*', folder('../../packages/lowcode-plugin/dist/browser', '/mortise'))
  .use('/npm/*', folder('node_modules', '/npm'))
  .use(folder('public', ''));

serve({ fetch: app.fetch, hostname: '127.0.0.1', port: Number(PORT) }, ({ port }) => {
  console.log(`http://127.0.0.1:${port}/`);
});
