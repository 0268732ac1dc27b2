import { z } from 'zod';
import type { OpenPages } from '../../mcp/open-pages.ts';
import { followConversation } from '../../runs/follow-conversation.ts';
import { relayTableChanges } from '../../tables/relay-changes.ts';
import { encodeEvent, eventStream, streamOf } from '../event-stream.ts';
import { type Api, byId, refused } from '../route.ts';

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
        200: streamOf('`commit` and `agent` events from the store, one `synced`, then both kinds as they happen'),
        ...refused,
      },
    },
    async (context) => {
      const { workspace } = context.var;
      const conversation = await workspace.conversations.get(context.req.valid('param').id);
      return eventStream(context, closing, async (send, signal) => {
        relayTableChanges(workspace.tables, send, signal);
        if (conversation.pageId !== null) openPages.watch(workspace.id, conversation.pageId, signal);
        for await (const batch of followConversation(workspace, conversation, context.req.valid('query'), signal)) {
          if (signal.aborted && !closing.aborted) break;
          await send(batch.map(encodeEvent).join(''));
        }
      });
    },
  );
}
