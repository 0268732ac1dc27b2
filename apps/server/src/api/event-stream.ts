import type { RequestListener } from 'node:http';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import type { Context } from 'hono';
import { z } from 'zod';
import { log } from '../operations/log.ts';
import type { Api } from './route.ts';

/** Empty text is a heartbeat. While the reader's socket is full it answers a promise, which the caller must await. */
export type Send = (text: string) => Promise<void> | undefined;

const HEADERS = {
  'content-type': 'text/event-stream',
  // Proxies would otherwise gather the events, or compress them in blocks.
  'cache-control': 'no-store, no-transform',
  'x-accel-buffering': 'no',
};

export function streamOf(description: string): { description: string; content: Record<string, { schema: z.ZodType }> } {
  return { description, content: { 'text/event-stream': { schema: z.string() } } };
}

/**
 * Answers with what `pump` sends. Its signal fires when the reader leaves or the server closes. This writes to Node's
 * response itself, because with web streams in between each event costs several times as much.
 */
export function eventStream(
  context: Context,
  closing: AbortSignal,
  pump: (send: Send, signal: AbortSignal) => Promise<void>,
): Response {
  // Hono answers HEAD by dropping the body of a GET, and would leave this one open for ever.
  if (context.req.method === 'HEAD') return context.body(null, 200, HEADERS);
  const { outgoing } = context.env as HttpBindings;
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  closing.addEventListener('abort', abort, { signal: stop.signal });

  let full: Promise<void> | undefined;
  let makeRoom = (): void => {};
  const onRoom = (): void => {
    full = undefined;
    makeRoom();
  };
  outgoing.on('drain', onRoom).on('close', onRoom).on('close', abort);
  const send: Send = (text) => {
    if (outgoing.destroyed || outgoing.writableEnded || outgoing.write(text || ':\n\n')) return undefined;
    full ??= new Promise((resolve) => {
      makeRoom = resolve;
    });
    return full;
  };

  outgoing.writeHead(200, { ...Object.fromEntries(context.res.headers), ...HEADERS }).flushHeaders();
  pump(send, stop.signal)
    .catch((error) => log('error', 'A stream of events broke off.', { error }))
    .finally(() => {
      abort();
      outgoing.end();
    });
  // Only now, since the pump would not hear a signal that had fired before it listened.
  if (closing.aborted || outgoing.destroyed) abort();
  return context.body(null, 200);
}

/** Node's listener for an app with such streams. Middleware copies responses, so they can be marked only out here. */
export function listenerFor({ fetch }: Api): RequestListener {
  return getRequestListener(async (request, bindings) => {
    const response = await fetch(request, bindings);
    return bindings.outgoing.headersSent ? RESPONSE_ALREADY_SENT : response;
  });
}

export function encodeEvent({ event, id, data }: { event: string; id?: number; data: unknown }): string {
  return `event: ${event}\n${id === undefined ? '' : `id: ${id}\n`}data: ${JSON.stringify(data)}\n\n`;
}
