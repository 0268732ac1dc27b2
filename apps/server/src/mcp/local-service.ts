import {
  type CallToolResult,
  inputRequired,
  inputResponse,
  type Tool as McpTool,
  ProtocolError,
  ProtocolErrorCode,
} from '@modelcontextprotocol/server';
import {
  type Read,
  type RegisteredTool,
  type Tool,
  type ToolOutput,
  ToolRegistry,
  type ToolResult,
} from '@mortise/agent';
import { randomId } from '../random-id.ts';
import type { CallAnswer, Caller, ToolService } from './mcp-server.ts';
import type { Records } from './read-records.ts';
import { instructionsFor, type Site, takesRevision } from './site.ts';

const APPROVAL = 'approval';
const REVISION = {
  type: 'string',
  description: 'The revision in the last result that you got. Needed only if your client keeps no connection.',
};

/** A site's tools, run in this process under the rules that Mortise's own agent has. */
export function localService(site: Site, records: Records): ToolService {
  return {
    instructions: instructionsFor(site.catalog),
    list: async () =>
      registryOf(await site.tools())
        .list()
        .map(describe),
    call: (name, args, caller) => call(site, records, name, args, caller),
  };
}

async function call(
  site: Site,
  records: Records,
  name: string,
  given: Record<string, unknown>,
  caller: Caller,
): Promise<CallAnswer> {
  const { revision, ...rest } = given;
  // Looked up before anything else is awaited, so that a read sent together with a write does not count for it.
  const memory = await recall(site, records, revision, caller.connection);
  let output: string | ToolOutput | undefined;
  const registry = registryOf(
    (await site.tools()).map((tool) => ({
      ...tool,
      // A model is told of an image without its bytes, but a client gets the whole result.
      async callback(args, context): Promise<string | ToolOutput> {
        output = await tool.callback(args, context);
        return output;
      },
    })),
  );
  const tool = registry.find(name)?.tool;
  if (!tool)
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool "${name}". tools/list has their names.`);
  const readsPages = takesRevision(tool);
  if (readsPages && !memory) return refusal('Not run: the page may have changed since that revision. Read it again.');
  const args = readsPages ? rest : given;

  if (waitsForApproval(tool)) {
    const checked = await registry.check(name, args);
    const objection = checked.tool ? approve(tool, args, caller) : refusal(checked.problem);
    if (objection) return objection;
  }

  // Each call is a turn of its own, which a person can undo alone.
  const runId = randomId();
  const { signal, progress, ask } = caller;
  const result = await registry.execute(name, args, {
    ...{ signal, progress, ask, runId },
    reads: memory?.reads.map((read) => ({ ...read, run: runId })),
    context: { pageId: site.openPage(), author: { kind: 'agent', name: caller.name } },
  });
  if (result.ask) return refusal(`${name} needs an answer from the user: ${result.ask.text}`);
  const last = result.reads?.at(-1);
  if (!last || !memory) return answerOf(result, output);
  if (!signal.aborted) await records.add(memory.id, result.reads ?? []);
  return answerOf({ ...result, text: `${result.text}\nrevision: ${site.nameRevision(last.revision)}_${memory.id}` });
}

/** A revision names the record that it came from. Failing that, the site may still know the page by it. */
async function recall(
  site: Site,
  records: Records,
  revision: unknown,
  connection: string,
): Promise<{ id: string; reads: Read[] } | undefined> {
  if (!revision) return { id: connection, reads: (await records.get(connection)) ?? [] };
  const [name = '', id = ''] = String(revision).split('_');
  const reads = await records.get(id);
  if (reads) return { id, reads };
  const read = site.readAt?.(name);
  if (!read) return undefined;
  const fresh = randomId(8, 'hex');
  await records.add(fresh, [read]);
  return { id: fresh, reads: [read] };
}

/** Answers nothing once the client's user has agreed. */
function approve({ name, title }: Tool, args: unknown, { hasForms, inputResponses }: Caller): CallAnswer | undefined {
  const response = inputResponse(inputResponses, APPROVAL);
  if (response.kind === 'elicit') {
    return response.action === 'accept' && response.content?.allow === true
      ? undefined
      : refusal('Not run: the user declined.');
  }
  if (!hasForms)
    return refusal(`Not run: ${name} needs a person's approval, and this client cannot ask for it. Use the studio.`);
  const form = inputRequired.elicit({
    message: `Allow "${title ?? name}" to run with ${JSON.stringify(args)}?`,
    requestedSchema: {
      type: 'object',
      properties: { allow: { type: 'boolean', title: 'Allow' } },
      required: ['allow'],
    },
  });
  return inputRequired({ inputRequests: { [APPROVAL]: form } });
}

function waitsForApproval({ needsApproval, annotations }: Tool): boolean {
  return needsApproval ?? annotations?.destructiveHint === true;
}

function registryOf(tools: Tool[]): ToolRegistry {
  const registry = new ToolRegistry();
  for (const tool of tools) registry.register(tool);
  return registry;
}

function describe({ tool, definition }: RegisteredTool): McpTool {
  const { name, description, parameters } = definition.function;
  const properties = {
    ...(parameters.properties as McpTool['inputSchema']['properties']),
    ...(takesRevision(tool) && { revision: REVISION }),
  };
  const { title, annotations } = tool;
  return { name, title, description, annotations, inputSchema: { ...parameters, type: 'object', properties } };
}

function answerOf({ text, isError, structuredContent }: ToolResult, output?: unknown): CallToolResult {
  const parts = (output as ToolOutput | undefined)?.content;
  const hasMedia = Array.isArray(parts) && parts.some((part) => part?.type !== 'text');
  const content = hasMedia
    ? parts.map((part) => (typeof part.text === 'object' ? { ...part, text: JSON.stringify(part.text) } : part))
    : [{ type: 'text', text }];
  return { content, isError, structuredContent } as CallToolResult;
}

function refusal(text: string): CallToolResult {
  return { content: [{ type: 'text', text }], isError: true };
}
