import type { Context, MiddlewareHandler } from 'hono';
import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import type { RequestEnvironment } from '../api/route.ts';
import { Refusal } from '../refusal.ts';

/** Counts a request against `caller`, and refuses it if that makes too many. */
export type CountRequest = (context: Context, caller: string) => Promise<void>;

/** The count is this process's own: it is there to protect the process, and costs no trip to the store. */
export function perMinute(points: number): CountRequest {
  const limiter = new RateLimiterMemory({ points, duration: 60 });
  return async (context, caller) => {
    await limiter.consume(caller).catch(({ msBeforeNext }: RateLimiterRes) => {
      const seconds = Math.ceil(msBeforeNext / 1000);
      context.header('Retry-After', String(seconds));
      throw new Refusal('too_many_requests', `Too many requests. Try again in ${seconds} seconds.`);
    });
  };
}

export function limitRate(
  points: number,
  callerOf: (context: Context<RequestEnvironment>) => string,
): MiddlewareHandler<RequestEnvironment> {
  const count = perMinute(points);
  return async (context, next) => {
    await count(context, callerOf(context));
    await next();
  };
}
