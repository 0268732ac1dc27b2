import type { HonoRequest } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import type { Api } from '../../api/route.ts';
import { Refusal } from '../../refusal.ts';
import type { Store } from '../../store/store.ts';
import { startFromWebhook } from '../runs/triggers.ts';
import { HOOKS } from '../store/drafts.ts';

const BODY_MB = 1;
/** A run's input is shown in its history, and to the agent. */
const CREDENTIALS = new Set(['authorization', 'proxy-authorization', 'cookie', 'x-api-key']);
const NO_BODY = [204, 205, 304];

/** The address is the only credential, so it may be called from anywhere, and through a proxy under any name. */
export function addWebhookRoute(api: Api, store: Store): void {
  const onError = (): never => {
    throw new Refusal('too_large', `A webhook takes ${BODY_MB} MB at most.`);
  };
  api.all(`${HOOKS}/:hook/:node`, bodyLimit({ maxSize: BODY_MB * 2 ** 20, onError }), async ({ req: request }) => {
    const workspace = await store.workspaceAt({ hook: request.param('hook') });
    if (!workspace) throw new Refusal('not_found', 'No active workflow has this address.');
    const { runId, response, hasFailed } = await startFromWebhook(workspace, {
      ...request.param(),
      method: request.method,
      idempotencyKey: request.header('idempotency-key'),
      readInput: async () => ({
        body: await bodyOf(request),
        query: request.query(),
        headers: headersOf(request, request.param('hook')),
      }),
    });
    if (hasFailed) throw new Refusal('upstream_failed', `The workflow failed. Its owner can see why in run ${runId}.`);
    const { status, body } = response ?? { status: 202, body: { runId } };
    // Always JSON: this is the studio's origin, where an answer must never be taken for a page.
    const headers = {
      'Content-Type': 'application/json',
      'X-Content-Type-Options': 'nosniff',
      'Cache-Control': 'no-store',
    };
    return new Response(NO_BODY.includes(status) ? null : JSON.stringify(body), { status, headers });
  });
}

/** Some proxies repeat the path in a header, and a viewer who read it there could start runs. */
function headersOf(request: HonoRequest, hook: string): Record<string, string> {
  const headers = Object.entries(request.header());
  return Object.fromEntries(headers.filter(([name, value]) => !CREDENTIALS.has(name) && !value.includes(hook)));
}

async function bodyOf(request: HonoRequest): Promise<unknown> {
  const [type, text] = [request.header('content-type') ?? '', await request.text()];
  if (!text) return null;
  if (/^multipart\//i.test(type))
    throw new Refusal('invalid_request', 'A webhook takes JSON, a URL-encoded form or text.');
  if (/^application\/x-www-form-urlencoded/i.test(type)) return Object.fromEntries(new URLSearchParams(text));
  if (!/^[^;]*[/+]json/i.test(type)) return text;
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Refusal('invalid_request', `The body is not the JSON that its type says: ${(error as Error).message}`);
  }
}
