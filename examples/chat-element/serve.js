// Serves both examples, and passes their model calls on with the key from the environment.
import path from 'node:path';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import vue from '@vitejs/plugin-vue';
import { Hono } from 'hono';
import { csrf } from 'hono/csrf';
import { proxy } from 'hono/proxy';
import { build } from 'vite';

const { MORTISE_BASE_URL, MORTISE_API_KEY = '', MORTISE_MODEL, PORT = 4320 } = process.env;
if (!MORTISE_BASE_URL || !MORTISE_MODEL) {
  console.error('Set MORTISE_BASE_URL and MORTISE_MODEL, and MORTISE_API_KEY if the endpoint needs one.');
  process.exit(2);
}
const here = (file) => path.join(import.meta.dirname, file);
const folder = (root, prefix) =>
  serveStatic({ root: here(root), rewriteRequestPath: (url) => url.slice(prefix.length) });

await build({
  root: here('vue'),
  base: '/vue/',
  logLevel: 'error',
  // Without this, Vue would look for a component of its own called mortise-chat.
  plugins: [vue({ template: { compilerOptions: { isCustomElement: (tag) => tag === 'mortise-chat' } } })],
});

const app = new Hono()
  // Another site must not be able to spend the key, whether by a form or by a name that resolves to this machine.
  .use(csrf(), (c, next) => (new URL(c.req.url).hostname === '127.0.0.1' ? next() : c.notFound()))
  .post('/v1/chat/completions', async (c) =>
    proxy(`${MORTISE_BASE_URL.replace(/\/$/, '')}/chat/completions`, {
      method: 'POST',
      headers: { authorization: `Bearer ${MORTISE_API_KEY}`, 'content-type': 'application/json' },
      body: JSON.stringify({ ...(await c.req.json()), model: MORTISE_MODEL }),
      signal: c.req.raw.signal,
    }),
  )
  .use('/mortise/*', folder('../../packages/chat/dist/browser', '/mortise'))
  .use('/plain/*', folder('plain', '/plain'))
  .use('/vue/*', folder('vue/dist', '/vue'));

serve({ fetch: app.fetch, hostname: '127.0.0.1', port: Number(PORT) }, ({ port }) => {
  console.log(`http://127.0.0.1:${port}/plain/ and http://127.0.0.1:${port}/vue/`);
});
