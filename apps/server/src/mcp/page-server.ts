import { type CallToolResult, McpServer, type Tool as McpTool } from '@modelcontextprotocol/server';
import { type Read, type RegisteredTool, type Tool, ToolRegistry, type ToolResult } from '@mortise/agent';
import { pageAgent } from '@mortise/pages';
import type { FileHost } from '../page-file/file-host.ts';
import { randomId } from '../random-id.ts';
import { version } from '../version.ts';

const GUIDE = 'get_page_guide';
const REVISION = {
  type: 'string',
  description: 'The revision in the last result that you got. Needed only if this connection has not read the page.',
};

/** The page tools for one MCP connection, which has its own record of reads. */
export function createPageServer(host: FileHost): McpServer {
  const { tools, systemPrompt } = pageAgent(host);
  const guide = `Read the page with get_canvas_materials_page_schema before you edit it.\n\n${systemPrompt}`;
  const registry = new ToolRegistry();
  for (const tool of [guideTool(guide), ...tools]) registry.register(tool);

  const instructions = `These tools edit the page ${host.id}. If what follows is cut short, ${GUIDE} has all of it.\n\n${guide}`;
  const mcp = new McpServer({ name: 'mortise', version }, { instructions });
  const connection = randomId();
  const reads: Read[] = [];

  // The registry validates calls and words the refusals, so the SDK's own tool layer is not used.
  mcp.server.registerCapabilities({ tools: {} });
  mcp.server.setRequestHandler('tools/list', () => ({ tools: registry.list().map(describe) }));
  mcp.server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
    // Copied before anything is awaited: a read that is still under way has shown the model nothing.
    let known = [...reads];
    const { revision: digest, ...args } = params.arguments ?? {};
    if (digest !== undefined) {
      const revision = host.revisionOf(String(digest));
      if (revision === undefined)
        return answer('Not run: the page has changed since that revision. Read it again.', true);
      known = known.filter((read) => read.revision <= revision);
      known.push({ document: host.id, revision, run: connection, shown: [] });
    }
    const result = await registry.execute(params.name, args, {
      signal: mcpReq.signal,
      runId: connection,
      reads: known,
      context: { pageId: host.id, author: { kind: 'agent', name: 'MCP client' } },
    });
    if (!mcpReq.signal.aborted) reads.push(...(result.reads ?? []));
    return answer(withRevision(result, host), result.isError);
  });
  return mcp;
}

/** Many clients never show a server's instructions to their model. */
function guideTool(guide: string): Tool {
  return {
    name: GUIDE,
    description:
      'The components that pages are made of, and how to write them. Call it once before you edit, ' +
      "unless this server's instructions already list them.",
    inputSchema: { type: 'object', properties: {} },
    annotations: { readOnlyHint: true },
    callback: () => guide,
  };
}

function describe({ tool: { title, annotations }, definition }: RegisteredTool): McpTool {
  const { name, description, parameters } = definition.function;
  const properties = {
    ...(parameters.properties as object),
    ...(!annotations?.readOnlyHint && { revision: REVISION }),
  };
  return { name, title, description, annotations, inputSchema: { ...parameters, type: 'object', properties } };
}

function withRevision({ text, reads = [] }: ToolResult, host: FileHost): string {
  const last = reads.at(-1);
  return last ? `${text}\nrevision: ${host.digestAt(last.revision)}` : text;
}

function answer(text: string, isError: boolean): CallToolResult {
  return { content: [{ type: 'text', text }], isError };
}
