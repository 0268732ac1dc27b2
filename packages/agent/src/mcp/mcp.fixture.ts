import { once } from 'node:events';
import { createRequire } from 'node:module';
import path from 'node:path';
import { serve } from '@hono/node-server';
import { onTestFinished } from 'vitest';
import { setUp } from '../run/run.fixture.ts';

/** The script of one of the official example servers. */
export function officialServer(name) {
  const root = createRequire(import.meta.url).resolve('@modelcontextprotocol/conformance/package.json');
  return path.join(root, `../../server-${name}/dist/index.js`);
}

/** It has tools that reveal the environment and fetch URLs, which no test may call. */
export const everything = { disabledTools: ['get-env', 'gzip-file-as-resource'] };

/** An initialised runtime on a scripted model, destroyed after the test. `warnings` is what it logged. */
export async function connected(script, config) {
  const warnings = [];
  const logger = { debug() {}, warn: (message) => warnings.push(message) };
  const world = setUp(script, { logger, ...config });
  onTestFinished(() => world.runtime.destroy());
  await world.runtime.initialize();
  return {
    ...world,
    warnings,
    mcp: world.runtime.mcp,
    offered: (index) => world.model.requests.at(index).tools.map((tool) => tool.function.name),
    results: () => world.events.flatMap((event) => (event.type === 'tool_call_end' ? event.result : [])),
  };
}

/** Serves a fetch handler on loopback until the test ends. */
export async function listen(fetch, port = 0) {
  const server = serve({ fetch, port, hostname: '127.0.0.1', overrideGlobalObjects: false });
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  onTestFinished(stop);
  await once(server, 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/mcp`, port: server.address().port, stop };
}

export const listed = (name, extra = {}) => ({ name, inputSchema: { type: 'object' }, ...extra });
export const readOnly = { annotations: { readOnlyHint: true } };
export const said = (text) => ({ content: [{ type: 'text', text }] });

/**
 * A server that sends whatever it is told to, which the SDK's would refuse to do. It speaks 2025-11-25 with
 * sessions or, if `modern`, 2026-07-28. `answer` gives a call's result, or a whole response.
 */
export async function mockServer(tools, { answer = ({ name }) => said(`${name} ran`), modern = false } = {}) {
  const state = { tools, calls: [], sessions: 0, session: undefined, headers: undefined };
  const stamp = modern && { resultType: 'complete', ttlMs: 0, cacheScope: 'private' };
  const capabilities = { tools: {} };
  const { url } = await listen(async (request) => {
    if (request.method !== 'POST') return new Response(null, { status: 405 });
    const { id, method, params } = await request.json();
    const reply = (result, headers) =>
      Response.json({ jsonrpc: '2.0', id, result: { ...stamp, ...result } }, { headers });
    state.headers = request.headers;
    if (modern && method === 'server/discover') return reply({ supportedVersions: ['2026-07-28'], capabilities });
    if (method === 'initialize') {
      state.session = `session-${++state.sessions}`;
      const serverInfo = { name: 'mock', version: '1' };
      return reply({ protocolVersion: '2025-11-25', capabilities, serverInfo }, { 'mcp-session-id': state.session });
    }
    if (!modern && request.headers.get('mcp-session-id') !== state.session) return new Response(null, { status: 404 });
    if (id === undefined) return new Response(null, { status: 202 });
    if (method === 'tools/list') return reply({ tools: state.tools });
    state.calls.push({ name: params.name, arguments: params.arguments });
    const result = await answer(params);
    return result instanceof Response ? result : reply(result);
  });
  return Object.assign(state, { url });
}
