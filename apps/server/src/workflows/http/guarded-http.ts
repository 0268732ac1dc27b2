import { createHash } from 'node:crypto';
import { messageOf } from '@mortise/agent';
import type { EffectCall, HttpRequest, HttpResponse } from '@mortise/workflows';
import type { Response } from 'undici';
import { type SecretSource, UsedSecrets } from '../secrets/used-secrets.ts';
import { type GuardedAgent, type GuardOptions, guardedAgent } from './guarded-agent.ts';

interface Hop {
  url: URL;
  method: string;
  headers: Record<string, string>;
  body?: string;
}

const MOST_REDIRECTS = 5;
const MOST_BYTES = 5_000_000;

/** The `http` effect: it reaches only public addresses, and sends a secret only to the hosts that it is bound to. */
export class GuardedHttp {
  private readonly agent: GuardedAgent;
  private readonly secrets: SecretSource;

  constructor(secrets: SecretSource, options: GuardOptions = {}) {
    this.secrets = secrets;
    this.agent = guardedAgent(options);
  }

  async send(request: HttpRequest, { key, signal }: EffectCall): Promise<HttpResponse> {
    const secrets = await UsedSecrets.gather(this.secrets, [request.url, ...Object.values(request.headers)]);
    try {
      const url = new URL(secrets.spellUrl(request.url));
      secrets.requireBoundTo(url);
      const given = Object.entries(request.headers).map(([name, value]) => [name, secrets.spell(value)]);
      const headers = {
        'idempotency-key': createHash('sha256').update(key).digest('hex'),
        ...Object.fromEntries(given),
      };
      const response = await this.follow({ ...request, url, headers }, secrets, signal);
      const body = readBody(await readText(response), response.headers.get('content-type') ?? '');
      return secrets.hideIn({ status: response.status, headers: Object.fromEntries(response.headers), body });
    } catch (error) {
      // No `cause`: it may hold a secret.
      throw new Error(secrets.hideIn(`The request failed: ${explain(error)}`));
    }
  }

  close(): Promise<void> {
    return this.agent.destroy();
  }

  private async follow(first: Hop, secrets: UsedSecrets, signal: AbortSignal): Promise<Response> {
    const [dispatcher, { fetch }] = await Promise.all([this.agent.dispatcher(), import('undici')]);
    let hop = first;
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const { url, ...init } = hop;
      if (!/^https?:$/.test(url.protocol)) throw new Error(`${url.protocol} is neither HTTP nor HTTPS.`);
      const response = await fetch(url, { ...init, redirect: 'manual', dispatcher, signal });
      const location = [301, 302, 303, 307, 308].includes(response.status) && response.headers.get('location');
      if (!location) return response;
      await response.body?.cancel();
      hop = redirected(hop, response.status, new URL(location, url));
      if (secrets.occurIn(hop.url.href)) secrets.requireBoundTo(hop.url);
    }
    throw new Error(`it was redirected more than ${MOST_REDIRECTS} times.`);
  }
}

/** Headers and body were written for one origin, and go to no other. */
function redirected(hop: Hop, status: number, url: URL): Hop {
  const isSameOrigin = url.origin === hop.url.origin;
  // Browsers also turn a POST into a GET after a 301, which would drop the write without a word.
  const isRead = hop.method === 'GET' || status === 302 || status === 303;
  if (isRead) return { url, method: 'GET', headers: isSameOrigin ? hop.headers : {} };
  if (isSameOrigin) return { ...hop, url };
  throw new Error(`its ${hop.method} was redirected to ${url.origin}. If that is right, put it in the URL.`);
}

async function readText({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MOST_BYTES) throw new Error(`the answer is over ${MOST_BYTES / 1e6} MB. Ask for less at a time.`);
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

function readBody(text: string, contentType: string): unknown {
  try {
    return /[/+]json\b/i.test(contentType) ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

/** `fetch` says only that it failed, and keeps the reason as the cause. */
function explain(error: unknown): string {
  if (error instanceof AggregateError) return explain(error.errors[0]);
  return error instanceof Error && error.cause ? explain(error.cause) : messageOf(error);
}
