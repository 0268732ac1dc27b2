import type { MiddlewareHandler } from 'hono';
import { matchedRoutes } from 'hono/route';
import type { RequestEnvironment } from '../api/route.ts';
import { Refusal } from '../refusal.ts';
import { log } from './log.ts';
import { startSpan } from './tracing.ts';

/** A line in the log and a span for each request. Those of a stream end when it opens. */
export const observeRequests: MiddlewareHandler<RequestEnvironment> = async (context, next) => {
  const { method } = context.req;
  const route = matchedRoutes(context).find(({ path }) => !path.endsWith('*'))?.path ?? '/*';
  const started = performance.now();
  const span = startSpan(
    `${method} ${route}`,
    { 'http.request.method': method, 'http.route': route },
    { kind: 'server', traceparent: context.req.header('traceparent') },
  );
  await span.within(next);
  const { status } = context.res;
  const workspace = context.var.workspace?.id;
  const isFault = status === 500;
  const cause = context.error instanceof Refusal ? { code: context.error.code } : isFault && { error: context.error };
  const ms = Math.round(performance.now() - started);
  const fields = { method, route, status, ms, workspace, traceId: span.traceId, ...cause };
  log(isFault ? 'error' : 'info', isFault ? 'A request failed.' : 'A request was answered.', fields);
  span.end(
    { 'http.response.status_code': status, 'mortise.workspace': workspace },
    status >= 500 ? String(status) : undefined,
  );
};
