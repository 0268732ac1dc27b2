import { isRecord } from '../json/values.ts';
import { toList } from './a2ui/coerce.ts';

/** An origin, or one with a wildcard before a domain of two labels or more. Anything else could widen the policy. */
const SOURCE = /^(?:(?:https?|wss?):\/\/)?(?:\*\.(?=[\w-]+\.))?[\w-]+(?:\.[\w-]+)*(?::\d+)?(?:\/[\w./-]*)?$/;

/** The content security policy for an MCP App, from its resource's `_meta.ui.csp`. It reaches only what it declares. */
export function appPolicy(declared: unknown): string {
  const sources = (name: string): string =>
    toList(isRecord(declared) ? declared[name] : undefined)
      .filter((source) => typeof source === 'string' && SOURCE.test(source))
      .join(' ');
  const resources = `data: blob: ${sources('resourceDomains')}`.trim();
  return [
    "default-src 'none'",
    `script-src 'unsafe-inline' 'unsafe-eval' ${resources}`,
    `style-src 'unsafe-inline' ${resources}`,
    ...['img-src', 'font-src', 'media-src'].map((directive) => `${directive} ${resources}`),
    `connect-src ${sources('connectDomains') || "'none'"}`,
    `frame-src ${sources('frameDomains') || "'none'"}`,
    `base-uri ${sources('baseUriDomains') || "'none'"}`,
    "form-action 'none'",
  ].join('; ');
}

/** The frame's `sandbox` attribute, and the `sandbox` directive for a server that serves `APP_SANDBOX_PAGE`. */
export const APP_SANDBOX_FLAGS = 'allow-scripts allow-forms';

/**
 * The page between the chat and an MCP App. A frame's own policy cannot stop it from navigating away, but its parent's
 * can. So this page takes `{ html, policy }` from the chat, puts itself under that policy, holds the app in a frame that
 * inherits it, and passes messages both ways. The two have different opaque origins, so the app cannot reach in here.
 */
export const APP_SANDBOX_PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="color-scheme" content="light dark">
<title>App</title>
<style>html, body, iframe { display: block; width: 100%; height: 100%; margin: 0; border: 0 }</style>
<body>
<script>
let app;
addEventListener('message', ({ source, data }) => {
  if (app && source === app.contentWindow) return parent.postMessage(data, '*');
  if (source !== parent) return;
  if (app) return app.contentWindow.postMessage(data, '*');
  if (typeof data?.html !== 'string' || typeof data.policy !== 'string') return;

  const meta = document.createElement('meta');
  meta.httpEquiv = 'Content-Security-Policy';
  meta.content = data.policy;
  document.head.append(meta);
  app = document.createElement('iframe');
  app.title = data.title;
  app.sandbox = '${APP_SANDBOX_FLAGS}';
  app.srcdoc = data.html;
  document.body.append(app);
});
</script>
`;
