// API 12's `http` always follows a redirect, before the app hears of it. It drops only `Authorization` and `Cookie`
// on the way to another origin, so a secret in any other header can be kept back only by not sending it.
import type { HostListener, HostRequest } from '../api.js';
import { host } from './host.ts';

/** What the system drops, and what the protocols themselves send. */
const SAFE_HEADER = /^(authorization|cookie|accept|content-type|user-agent|last-event-id|mcp-.*)$/i;
const trustedOrigins = new Set<string>();

export function trustRedirectsFrom(url: string): void {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw new Error('trustRedirectsFrom takes an address that starts with https:// or http://.');
  }
  trustedOrigins.add(new URL(url).origin);
}

function objectionTo({ url, headers }: HostRequest): string | undefined {
  const exposed = Object.keys(headers).find((name) => !SAFE_HEADER.test(name));
  if (!exposed) return undefined;
  const { origin } = new URL(url);
  if (trustedOrigins.has(origin)) return undefined;
  return `The "${exposed}" header was not sent, because HarmonyOS would repeat it after a redirect. Use "Authorization", or call trustRedirectsFrom('${origin}')`;
}

/** `host.request`, but one whose headers a redirect could carry to a stranger fails unsent. */
export function guardedRequest(request: HostRequest, listener: HostListener): () => void {
  const objection = objectionTo(request);
  if (!objection) return host.request(request, listener);
  const timer = setTimeout(() => listener.onError(objection), 0);
  return () => clearTimeout(timer);
}
