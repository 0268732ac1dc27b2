import { createHash, timingSafeEqual } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { cors } from 'hono/cors';
import { WORKSPACE_HEADER } from '../accounts/guard.ts';
import { isLoopback } from '../listen.ts';
import { Refusal } from '../refusal.ts';
import type { RequestEnvironment } from './route.ts';
import { isFramePath } from './static-files.ts';

type Guard = MiddlewareHandler<RequestEnvironment>;

/** What a chat needs, and so all that a page on another origin may call. */
const CHAT_ROUTE = /^\/api\/(conversations|runs|ag-ui|apps|transcriptions)(\/|$)/;
/** Any port, so that a forwarded one works. It is the name that another site would have to supply. */
const LOOPBACK_HOST = /^(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d{1,5})?$/;
const ADDRESS_HOST = /^(\d{1,3}(\.\d{1,3}){3}|\[[\da-f:]+\])(:\d{1,5})?$/;

/** How the server is reached. */
export interface Reach {
  /** What it listens on. */
  host: string;
  /** The origin that people open, through a proxy. */
  publicUrl?: string;
}

/**
 * Keeps other sites out: by Host one that points its own name at this machine, by Origin one that calls across.
 * Those in `embedders` may call a chat's routes, and still need the token.
 */
export function knownOriginsOnly(embedders: string[], reach: Reach): Guard {
  const share = cors({
    origin: embedders,
    allowHeaders: ['Authorization', 'Content-Type', WORKSPACE_HEADER],
    maxAge: 600,
  });
  return async (context, next) => {
    const own = ownOrigin(context.req.header('host')?.toLowerCase() ?? '', reach);
    const origin = context.req.header('origin') ?? own;
    context.set('origin', own);
    // The frame is sandboxed, so its origin is opaque.
    const frameLoadsItself = origin === 'null' && context.req.method === 'GET' && isFramePath(context.req.path);
    if (origin === own || frameLoadsItself) return next();
    if (embedders.includes(origin) && CHAT_ROUTE.test(context.req.path)) return share(context, next);
    throw new Refusal(
      'forbidden',
      'Mortise takes no requests from other sites, except a chat on one that --allow-origin names.',
    );
  };
}

/** A proxy may pass the public name on, or put our address in its place. X-Forwarded-Host is not believed. */
function ownOrigin(host: string, { host: listening, publicUrl }: Reach): string {
  const isDirect = isLoopback(listening)
    ? LOOPBACK_HOST.test(host)
    : LOOPBACK_HOST.test(host) || ADDRESS_HOST.test(host) || host.replace(/:\d{1,5}$/, '') === listening.toLowerCase();
  if (isDirect || (publicUrl && new URL(publicUrl).host === host.replace(/:(80|443)$/, '')))
    return publicUrl ?? `http://${host}`;
  throw new Refusal(
    'forbidden',
    'Mortise does not answer to this host name. Use the printed URL, or give it with --public-url.',
  );
}

export const limitBody: Guard = (context, next) => {
  const { path } = context.req;
  // A message has room for eight images, an import for two large files, and a recording for all that providers take.
  const megabytes =
    path.endsWith('/runs') || ['/api/ag-ui', '/api/pages/import'].includes(path)
      ? 56
      : path === '/api/transcriptions'
        ? 25
        : 8;
  const onError = (): never => {
    throw new Refusal('too_large', `This request may be ${megabytes} MB at most. Send it in parts.`);
  };
  const maxSize = megabytes * 2 ** 20;
  if (context.req.header('transfer-encoding')) return bodyLimit({ maxSize, onError })(context, next);
  // The middleware would make a web stream of the body merely to see that there is one.
  return Number(context.req.header('content-length')) > maxSize ? onError() : next();
};

/** Compares digests, so that the time taken tells nothing of the secret, not even its length. */
export function isSecret(given: string, secret: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(given), digest(secret));
}
