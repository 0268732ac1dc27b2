import type { HttpEndpoint } from '@mortise/agent/mcp';
import { z } from 'zod';
import type { Outfit } from '../../accounts/outfits.ts';
import { notFound } from '../../refusal.ts';
import { type Api, json, jsonBody, refused } from '../route.ts';
import { changeableOutfit } from './settings.ts';

const path = '/api/mcp-servers/{name}/sign-in';
const params = z.object({ name: z.string() });

/** The other site sends the person back to the studio, which hands the reply over with their own credential. */
export function addMcpSignInRoutes(api: Api): void {
  api.openapi(
    {
      method: 'post',
      path,
      summary: 'Begin signing the workspace in to a remote MCP server, with OAuth',
      request: { params },
      responses: { 200: json(z.object({ url: z.string() }), 'The page to send the person to'), ...refused },
    },
    async (context) => {
      const [outfit, { name }] = [changeableOutfit(context), context.req.valid('param')];
      const endpoint = await endpointOf(outfit, name);
      // Its refusal says where to sign in, and for what.
      await outfit.equipment.refreshServers();
      await outfit.equipment.mcp.ready();
      return context.json({ url: await outfit.signIns.begin(name, endpoint, `${context.var.origin}/`) }, 200);
    },
  );

  api.openapi(
    {
      method: 'put',
      path,
      summary: 'Finish signing in, with the query that the person came back with',
      request: { params, body: jsonBody(z.object({ query: z.string().max(16_000) })) },
      responses: { 204: { description: 'Signed in' }, ...refused },
    },
    async (context) => {
      const [outfit, { name }] = [changeableOutfit(context), context.req.valid('param')];
      const reply = new URLSearchParams(context.req.valid('json').query);
      await outfit.signIns.finish(name, await endpointOf(outfit, name), reply);
      await outfit.equipment.refreshServers();
      return context.body(null, 204);
    },
  );
}

async function endpointOf({ equipment }: Outfit, name: string): Promise<HttpEndpoint> {
  const endpoint = (await equipment.readMcp()).config.servers.find((server) => server.name === name)?.endpoint;
  return endpoint && endpoint.transport !== 'stdio' ? endpoint : notFound('MCP server', name);
}
