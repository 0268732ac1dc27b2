import { streamSSE } from 'hono/streaming';
import { z } from 'zod';
import type { OpenPages } from '../../mcp/open-pages.ts';
import { followConversation } from '../../runs/follow-conversation.ts';
import { relayTableChanges } from '../../tables/relay-changes.ts';
import { type Api, byId, refused } from '../route.ts';
import type { StreamEvent } from '../schemas.ts';

const count = z.coerce.number().int().min(0).default(0);
const position = z.object({
  after: count.describe('The id of the last `agent` event that you have.'),
  revision: count.describe('The revision of the page that you have.'),
});

export function addEventRoute(api: Api, openPages: OpenPages, closing: AbortSignal): void {
  api.openapi(
    {
      method: 'get',
      path: '/api/conversations/{id}/events',
      summary: "Follow a conversation and its page's commits",
      request: { params: byId, query: position },
      responses: {
        200: {
          description: '`commit` and `agent` events from the store, one `synced`, then both kinds as they happen',
          content: { 'text/event-stream': { schema: z.string() } },
        },
        ...refused,
      },
    },
    async (context) => {
      const { workspace } = context.var;
      const conversation = await workspace.conversations.get(context.req.valid('param').id);
      // Hono answers HEAD by dropping the body of a GET, and would leave this one open for ever.
      if (context.req.method === 'HEAD') return context.body(null, 200);
      return streamSSE(context, async (stream) => {
        const stop = new AbortController();
        relayTableChanges(workspace.tables, stream, stop.signal);
        stream.onAbort(() => stop.abort());
        closing.addEventListener('abort', () => stop.abort(), { signal: stop.signal });
        if (conversation.pageId !== null) openPages.watch(conversation.pageId, stop.signal);
        try {
          for await (const batch of followConversation(
            workspace,
            conversation,
            context.req.valid('query'),
            stop.signal,
          )) {
            if (stream.aborted) break;
            // This waits while the reader's socket is full.
            await stream.write(batch.map(encode).join('') || ':\n\n');
          }
        } finally {
          stop.abort();
        }
      });
    },
  );
}

function encode(item: StreamEvent): string {
  return `event: ${item.event}\n${'id' in item ? `id: ${item.id}\n` : ''}data: ${JSON.stringify(item.data)}\n\n`;
}
