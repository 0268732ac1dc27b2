import type { Outfit } from '../../accounts/outfits.ts';
import type { McpEndpoint } from '../../mcp/http-endpoint.ts';
import type { OpenPages } from '../../mcp/open-pages.ts';
import { workspaceSite } from '../../mcp/site.ts';
import type { Workspace } from '../../store/store.ts';
import { type Api, refused } from '../route.ts';

const PATH = '/api/mcp';

export function addMcpRoute(api: Api, openPages: OpenPages, closing: AbortSignal): void {
  const endpoints = new Map<Workspace, McpEndpoint>();
  async function endpointOf(workspace: Workspace, { equipment, machine }: Outfit): Promise<McpEndpoint> {
    // The SDK is slow to load, and most servers never have a client.
    const { McpEndpoint } = await import('../../mcp/http-endpoint.ts');
    const { localService } = await import('../../mcp/local-service.ts');
    const known = endpoints.get(workspace);
    if (known) return known;
    const endpoint = new McpEndpoint(
      localService(
        workspaceSite(workspace, equipment, machine, () => openPages.current(workspace.id)),
        workspace.mcpRecords,
      ),
      workspace.mcpRecords,
    );
    closing.addEventListener('abort', () => void endpoint.close());
    endpoints.set(workspace, endpoint);
    return endpoint;
  }

  for (const method of ['post', 'get', 'delete'] as const) {
    const responses = { 200: { description: 'As the Model Context Protocol says' }, ...refused };
    api.openAPIRegistry.registerPath({ method, path: PATH, summary: 'MCP over Streamable HTTP', responses });
    api[method](PATH, async (context) =>
      (await endpointOf(context.var.workspace, context.var.outfit)).fetch(context.req.raw),
    );
  }
}
