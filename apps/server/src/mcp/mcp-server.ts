import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type ClientCapabilities,
  type ElicitRequestFormParams,
  type Implementation,
  type InputRequiredResult,
  McpServer,
  type Tool as McpTool,
  type ServerContext,
} from '@modelcontextprotocol/server';
import type { Question, ToolContext } from '@mortise/agent';
import { z } from 'zod';
import { randomId } from '../random-id.ts';
import { version } from '../version.ts';

/** Who makes a call, and how to reach them. */
export interface Caller extends Pick<ToolContext, 'signal' | 'progress' | 'ask'> {
  /** Its record of reads goes by this. */
  connection: string;
  name: string;
  /** Whether it can put a form to its user, and what they answered if this call is a repeat. */
  hasForms: boolean;
  inputResponses?: Record<string, unknown>;
}

export type CallAnswer = CallToolResult | InputRequiredResult;

/** Tools, wherever they run: in this process, or in the server that owns the data folder. */
export interface ToolService {
  instructions: string;
  list(): Promise<McpTool[]>;
  call(name: string, args: Record<string, unknown>, caller: Caller): Promise<CallAnswer>;
}

/** In a request's `_meta`: the client that `mortise mcp` passes the request on for. */
export const ON_BEHALF = 'mortise/caller';

const onBehalf = z.object({ connection: z.string().regex(/^[\da-f]{16}$/), name: z.string(), hasForms: z.boolean() });
const FORM_MS = 600_000;

/** Serves one connection or, to a stateless client, one request. */
export function createMcpServer(
  service: ToolService,
  era: 'legacy' | 'modern',
  connection = randomId(8, 'hex'),
): McpServer {
  const mcp = new McpServer({ name: 'mortise', version }, { instructions: service.instructions });
  const { server } = mcp;

  // The registry validates calls and words the refusals, so the SDK's own tool layer is not used.
  server.registerCapabilities({ tools: {} });
  server.setRequestHandler('tools/list', async () => ({ tools: await service.list() }));
  server.setRequestHandler('tools/call', ({ params: { name, arguments: args = {}, _meta } }, { mcpReq }) => {
    const { capabilities, info } = clientOf(server, mcpReq);
    const hasForms = capabilities?.elicitation !== undefined;
    const client = onBehalf.safeParse(_meta?.[ON_BEHALF]).data ?? {
      connection,
      hasForms,
      name: info?.title ?? info?.name,
    };
    const progressToken = _meta?.progressToken;
    return service.call(name, args, {
      ...client,
      name: client.name?.slice(0, 80) || 'MCP client',
      inputResponses: mcpReq.inputResponses,
      signal: mcpReq.signal,
      progress(update): void {
        if (progressToken === undefined) return;
        mcpReq.notify({ method: 'notifications/progress', params: { progressToken, ...update } }).catch(() => {});
      },
      // The stateless protocol asks by having the call made again, which would repeat what the tool has done so far.
      ask: async (question) => (hasForms && era === 'legacy' ? ask(mcpReq, question) : undefined),
    });
  });
  return mcp;
}

/** A stateless client describes itself in each request, and any other when it connects. */
function clientOf(
  server: McpServer['server'],
  { envelope }: ServerContext['mcpReq'],
): { capabilities?: ClientCapabilities; info?: Implementation } {
  const stated: { [CLIENT_CAPABILITIES_META_KEY]?: ClientCapabilities; [CLIENT_INFO_META_KEY]?: Implementation } =
    envelope ?? {};
  return {
    capabilities: stated[CLIENT_CAPABILITIES_META_KEY] ?? server.getClientCapabilities(),
    info: stated[CLIENT_INFO_META_KEY] ?? server.getClientVersion(),
  };
}

async function ask(request: ServerContext['mcpReq'], { text, options, fields }: Question): Promise<string | undefined> {
  const single = { type: 'object', properties: { answer: { type: 'string', enum: options } }, required: ['answer'] };
  const params = { message: text, requestedSchema: fields ?? single } as ElicitRequestFormParams;
  const { action, content } = await request.send(
    { method: 'elicitation/create', params },
    { timeout: FORM_MS, signal: request.signal },
  );
  if (action !== 'accept') return action === 'decline' ? '' : undefined;
  return fields ? JSON.stringify(content) : String(content?.answer);
}
