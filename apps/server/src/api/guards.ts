import { createHash, timingSafeEqual } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { Refusal } from '../refusal.ts';
import type { Workspace } from '../store/store.ts';
import type { RequestEnvironment } from './route.ts';
import { isFramePath } from './static-files.ts';

type Guard = MiddlewareHandler<RequestEnvironment>;

const LARGEST_BODY_MB = 8;
/** Any port, so that a forwarded one works. It is the name that another site would have to supply. */
const LOOPBACK_HOST = /^(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d{1,5})?$/;

/** Keeps other sites out: by Host one that points its own name at this machine, by Origin one that calls across. */
export const ownOriginOnly: Guard = async (context, next) => {
  const host = context.req.header('host')?.toLowerCase() ?? '';
  if (!LOOPBACK_HOST.test(host)) {
    throw new Refusal('forbidden', 'Mortise answers only to localhost and loopback addresses. Use the printed URL.');
  }
  const own = `http://${host}`;
  const origin = context.req.header('origin') ?? own;
  // The frame is sandboxed, so its origin is opaque.
  const frameLoadsItself = origin === 'null' && context.req.method === 'GET' && isFramePath(context.req.path);
  if (origin !== own && !frameLoadsItself)
    throw new Refusal('forbidden', 'Mortise takes no requests from other sites.');
  context.set('origin', own);
  await next();
};

/** Whoever has the token works in `workspace`. */
export function requireToken(token: string, workspace: Workspace): Guard {
  return async (context, next) => {
    const given = /^Bearer (.+)$/i.exec(context.req.header('authorization') ?? '')?.[1] ?? '';
    if (!isSecret(given, token)) {
      throw new Refusal('not_signed_in', 'Open the URL that Mortise printed, or send "Authorization: Bearer TOKEN".');
    }
    context.set('workspace', workspace);
    await next();
  };
}

export const limitBody: Guard = bodyLimit({
  maxSize: LARGEST_BODY_MB * 2 ** 20,
  onError: () => {
    throw new Refusal('too_large', `A request may be ${LARGEST_BODY_MB} MB at most. Send this in parts.`);
  },
});

/** Compares digests, so that the time taken tells nothing of the secret, not even its length. */
export function isSecret(given: string, secret: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(given), digest(secret));
}
