import type { Context, MiddlewareHandler } from 'hono';
import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import type { RequestEnvironment } from '../api/route.ts';
import { Refusal } from '../refusal.ts';
import { forwardedAddress, peerAddress } from './client-address.ts';

/** A proxy may pass on a client's own X-Forwarded-For, and then made-up addresses get no more than this many shares. */
const SHARES_OF_A_PROXY = 20;

/** Counts a request against `caller`, and refuses it if that makes too many. */
export type CountRequest = (context: Context, caller: string) => Promise<void>;

/** The count is this process's own: it is there to protect the process, and costs no trip to the store. */
function perMinute(points: number): CountRequest {
  const limiter = new RateLimiterMemory({ points, duration: 60 });
  return async (context, caller) => {
    await limiter.consume(caller).catch(({ msBeforeNext }: RateLimiterRes) => {
      const seconds = Math.ceil(msBeforeNext / 1000);
      context.header('Retry-After', String(seconds));
      throw new Refusal('too_many_requests', `Too many requests. Try again in ${seconds} seconds.`);
    });
  };
}

/** The same, for each address within `scope`, behind so many proxies. */
export function perAddress(points: number, proxies: number): CountRequest {
  const [clients, proxied] = [perMinute(points), perMinute(points * SHARES_OF_A_PROXY)];
  return async (context, scope) => {
    const [peer, forwarded] = [peerAddress(context), forwardedAddress(context, proxies)];
    // In this order, so that a client's refused requests cost the others nothing.
    await clients(context, `${scope} ${forwarded ?? peer}`);
    if (forwarded) await proxied(context, `${scope} ${peer}`);
  };
}

/** Counts each person, else the laptop's one workspace, else a stranger's address. */
export function limitRate(points: number, proxies: number): MiddlewareHandler<RequestEnvironment> {
  const [known, strangers] = [perMinute(points), perAddress(points, proxies)];
  return async (context, next) => {
    const caller = context.var.caller?.person?.id ?? context.var.workspace?.id;
    await (caller ? known(context, caller) : strangers(context, ''));
    await next();
  };
}
