import { messageOf } from '@mortise/agent';
import type { McpConnections } from '@mortise/agent/mcp';
import { z } from 'zod';
import type { Outfit } from '../../accounts/outfits.ts';
import { Refusal } from '../../refusal.ts';
import { type Api, json, jsonBody, refused } from '../route.ts';

const object = z.record(z.string(), z.unknown());
const toolCall = z.object({
  server: z.string(),
  name: z.string(),
  arguments: object.optional(),
  approved: z.boolean().optional().describe('A person has agreed to this call.'),
});
const resource = z.object({ server: z.string(), uri: z.string() });

/** How an MCP App in a chat reaches the server that it came from. */
export function addAppRoutes(api: Api): void {
  async function relay(
    { equipment }: Outfit,
    ask: (mcp: McpConnections) => Promise<object>,
  ): Promise<Record<string, unknown>> {
    try {
      await equipment.refreshServers();
      return { ...(await ask(await equipment.mcp.ready())) };
    } catch (error) {
      throw new Refusal('upstream_failed', messageOf(error));
    }
  }

  api.openapi(
    {
      method: 'post',
      path: '/api/apps/call',
      summary: "Call an MCP server's tool for its app",
      request: { body: jsonBody(toolCall) },
      responses: { 200: json(object, 'The result, or `{ needsApproval: true }` if nothing ran'), ...refused },
    },
    async (context) => {
      const { server, ...call } = context.req.valid('json');
      return context.json(
        await relay(context.var.outfit, (mcp) => mcp.callTool(server, call, { signal: context.req.raw.signal })),
        200,
      );
    },
  );

  api.openapi(
    {
      method: 'post',
      path: '/api/apps/resource',
      summary: "Read an MCP server's resource for its app",
      request: { body: jsonBody(resource) },
      responses: { 200: json(object, 'Its contents'), ...refused },
    },
    async (context) => {
      const { server, uri } = context.req.valid('json');
      return context.json(await relay(context.var.outfit, (mcp) => mcp.readResource(server, uri)), 200);
    },
  );
}
