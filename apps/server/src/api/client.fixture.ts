import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { emptyChat, reduceChat } from '@mortise/agent';
import { createParser } from 'eventsource-parser';
import { onTestFinished, vi } from 'vitest';
import { serveModel } from '../../../../test/mock-endpoint.ts';
import { scratchFolder } from '../../../../test/mortise-process.ts';
import { Equipment } from '../agent/equipment.ts';
import { runServer } from '../server.ts';
import { createApp } from './app.ts';

export const call = (name, args = {}) => ({ calls: [{ name, arguments: args }] });
export const edit = (...ops) => call('diff_update_page_dsl', { ops });
export const insertText = (id, text) => ({ op: 'insert', markup: `<Text id="${id}">${text}</Text>` });
/** Takes long enough, with `delayMs`, for a test to act in the middle of it. */
export const longAnswer = { text: 'And so on. '.repeat(3000) };

/** A scripted model on loopback, and the variables that point Mortise at it. */
export async function mockModel(replies, options = {}) {
  const model = await serveModel(replies, options);
  onTestFinished(() => model.close());
  const env = { MORTISE_BASE_URL: model.baseUrl, MORTISE_MODEL: 'scripted', MORTISE_API_KEY: options.apiKey ?? '' };
  return { baseUrl: model.baseUrl, requests: model.requests, env };
}

/** Stands in for the built studio and frame: each has an index.html that holds its name. */
export function fakeBuild() {
  const built = scratchFolder();
  for (const part of ['studio', 'frame']) {
    mkdirSync(path.join(built, part));
    writeFileSync(path.join(built, part, 'index.html'), part);
  }
  return built;
}

/** Each as its method and path, such as `GET /api/pages/:id`. */
export function everyRoute() {
  const { routes } = createApp({
    reach: {},
    built: fakeBuild(),
    store: {},
    accounts: { options: {} },
    limits: { requestsPerMinute: 1 },
  });
  const handlers = routes.filter(({ method, path }) => method !== 'ALL' || !path.endsWith('*'));
  return [...new Set(handlers.map(({ method, path }) => `${method} ${path}`))];
}

/** The server in this process, over real HTTP. */
export async function serveInProcess({
  env = {},
  folder = scratchFolder(),
  tools = [],
  embedders = [],
  ...reach
} = {}) {
  const built = fakeBuild();
  const token = 'the-token-of-this-test';
  const equipment = new Equipment({ folder, tools, mcp: [], skills: [] }, () => {});
  const options = {
    folder,
    equipment,
    embedders,
    built,
    host: '127.0.0.1',
    port: 0,
    ...reach,
    environment: { MORTISE_TOKEN: token, ...env },
  };
  const abort = new AbortController();
  let ended: Promise<void>;
  const url = await new Promise<string>((resolve, reject) => {
    ended = runServer(options, abort.signal, resolve).catch(reject);
  });
  const stop = () => {
    abort.abort();
    return ended;
  };
  onTestFinished(stop);
  const { origin } = new URL(reach.publicUrl ? `http://127.0.0.1:${reach.port}` : url);
  return { url, origin, token, folder, stop, ...client({ origin, token }) };
}

export function client({ origin, token, workspace = undefined }) {
  const headers = { authorization: `Bearer ${token}`, ...(workspace && { 'mortise-workspace': workspace }) };

  async function call(method, route, body = undefined) {
    const response = await fetch(`${origin}/api${route}`, {
      method,
      headers: body === undefined ? headers : { ...headers, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
    return { status: response.status, body: response.status === 204 ? undefined : await response.json() };
  }

  /** Collects the stream of a conversation, or of a workflow, in the background. */
  async function follow(id, query = '', kind = 'conversations') {
    const abort = new AbortController();
    onTestFinished(() => abort.abort());
    const url = `${origin}/api/${kind}/${id}/events?${query}`;
    const response = await fetch(url, { headers, signal: abort.signal });
    const items = [];
    const parser = createParser({
      onEvent: ({ event, id, data }) => items.push({ event, id, data: JSON.parse(data) }),
    });
    const sink = new WritableStream({ write: (text) => parser.feed(text) });
    const closed = response.body
      .pipeThrough(new TextDecoderStream())
      .pipeTo(sink)
      .catch(() => {});
    const dataOf = (kind) => items.filter(({ event }) => event === kind).map(({ data }) => data);
    const turns = () => dataOf('agent').reduce(reduceChat, emptyChat).turns;
    const until = (find) => vi.waitUntil(find, { timeout: 20_000, interval: 5 });
    await until(() => dataOf('synced').length > 0);
    return {
      items,
      dataOf,
      turns,
      until,
      closed,
      ended: (runId) => until(() => turns().find(({ id, end }) => id === runId && end)),
      close: () => abort.abort(),
    };
  }

  /** A page, by default a new one, with its stream open. */
  async function openPage(id = undefined) {
    const { body: page } = await (id ? call('GET', `/pages/${id}`) : call('POST', '/pages'));
    const stream = await follow(page.conversationId);
    const send = (message, rest = {}) =>
      call('POST', `/conversations/${page.conversationId}/runs`, { message, ...rest });
    return {
      ...page,
      stream,
      send,
      ask: async (message, rest = {}) => stream.ended((await send(message, rest)).body.runId),
      undo: (turn) => call('POST', `/pages/${page.id}/undo`, { turn }),
      read: async () => (await call('GET', `/pages/${page.id}`)).body,
      edit: (...ops) => call('POST', `/pages/${page.id}/edits`, { ops }),
    };
  }

  return { call, follow, openPage, headers };
}
