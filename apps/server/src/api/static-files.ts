import path from 'node:path';
import { serveStatic } from '@hono/node-server/serve-static';
import { APP_SANDBOX_FLAGS, APP_SANDBOX_PAGE } from '@mortise/agent/cards';
import type { MiddlewareHandler } from 'hono';
import type { Store } from '../store/store.ts';
import type { Api, RequestEnvironment } from './route.ts';

const APP_SANDBOX = '/app-sandbox';

export function isFramePath(requestPath: string): boolean {
  return requestPath.startsWith('/frame/');
}

function studioPolicy(origin: string): string[] {
  return [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self' data:",
    "font-src 'self' data:",
    "connect-src 'self'",
    // A frame's own policy cannot stop it from navigating away. Its parent's can.
    `frame-src ${origin}/frame/ ${origin}${APP_SANDBOX}`,
    "form-action 'none'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ];
}

/** Page code runs here, so it gets no origin and no network beyond the frame's own files and the images that a person allowed. */
function framePolicy(origin: string, imageOrigins: string[]): string[] {
  return [
    'sandbox allow-scripts allow-forms',
    "default-src 'none'",
    `script-src ${origin}/frame/ 'unsafe-eval'`,
    `style-src ${origin}/frame/ 'unsafe-inline'`,
    ['img-src data: blob:', ...imageOrigins].join(' '),
    'font-src data:',
    "form-action 'none'",
    "base-uri 'none'",
    `frame-ancestors ${origin}`,
  ];
}

export function securityHeaders(store: Store): MiddlewareHandler<RequestEnvironment> {
  return async (context, next) => {
    const { origin } = context.var;
    if (isFramePath(context.req.path)) {
      const query = context.req.query();
      const { published: slug, page: framedPage = '' } = query;
      const workspace = await store.workspaceAt(slug === undefined ? { framedPage } : { slug });
      const imageOrigins = (await workspace?.publications.imageOriginsOfFrame(query)) ?? [];
      context.header('Content-Security-Policy', framePolicy(origin, imageOrigins).join('; '));
      // Without this, Chromium connects to the target of a navigation before the policy refuses it.
      const reachable = ['response-origin', ...imageOrigins.map((allowed) => `"${allowed}"`)];
      context.header('Connection-Allowlist', `(${reachable.join(' ')})`);
    } else {
      context.header('Content-Security-Policy', studioPolicy(origin).join('; '));
    }
    context.header('X-DNS-Prefetch-Control', 'off');
    context.header('X-Content-Type-Options', 'nosniff');
    context.header('Referrer-Policy', 'no-referrer');
    context.header('Cache-Control', 'no-store');
    await next();
  };
}

/** Serves the studio at / and the frame at /frame/, from the folders of those names in `built`, and the page for MCP Apps. */
export function addStaticFiles(api: Api, built: string, embedders: string[]): void {
  api.get(APP_SANDBOX, (context) => {
    // The page puts itself under each app's own policy, which any further rule here would narrow.
    const ancestors = [context.var.origin, ...embedders].join(' ');
    context.header('Content-Security-Policy', `sandbox ${APP_SANDBOX_FLAGS}; frame-ancestors ${ancestors}`);
    return context.html(APP_SANDBOX_PAGE);
  });
  api.get(
    '/frame/*',
    async (context, next) => {
      if (!isFramePath(context.req.path)) return context.redirect('/frame/');
      context.header('Access-Control-Allow-Origin', '*');
      return next();
    },
    serveStatic({ root: built }),
  );
  api.get(
    '*',
    serveStatic({
      root: path.join(built, 'studio'),
      onFound: (_file, context) => {
        // These have their content's hash in their names.
        if (context.req.path.startsWith('/assets/')) context.header('Cache-Control', 'max-age=31536000, immutable');
      },
    }),
  );
}
