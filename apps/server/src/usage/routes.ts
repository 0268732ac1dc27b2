import { type Api, byId, json, jsonBody, refused } from '../api/route.ts';
import { capRequest, monthlyUse, monthQuery, useByWorkspace } from './schemas.ts';
import type { UsageStore } from './usage-store.ts';

export function addUsageRoutes(api: Api, usage: UsageStore): void {
  const responses = { 200: json(monthlyUse, 'The tokens used, by day, and the cap'), ...refused };

  api.openapi(
    {
      method: 'get',
      path: '/api/usage',
      summary: "See the workspace's use of the model",
      request: { query: monthQuery },
      responses,
    },
    async (context) => context.json(await context.var.workspace.meter.read(context.req.valid('query').month), 200),
  );

  api.openapi(
    {
      method: 'get',
      path: '/api/usage/workspaces',
      summary: "As the operator, see every workspace's use",
      request: { query: monthQuery },
      responses: { 200: json(useByWorkspace, 'Those that used the model, the greatest use first'), ...refused },
    },
    async (context) => context.json(await usage.ofAll(context.req.valid('query').month), 200),
  );

  api.openapi(
    {
      method: 'put',
      path: '/api/usage/workspaces/{id}/cap',
      summary: "As the operator, set a workspace's cap",
      request: { params: byId, body: jsonBody(capRequest) },
      responses,
    },
    async (context) => {
      const { id } = context.req.valid('param');
      await usage.setCap(id, context.req.valid('json').tokens);
      return context.json(await usage.ofWorkspace(id), 200);
    },
  );
}
