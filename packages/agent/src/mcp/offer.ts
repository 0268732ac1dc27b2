import type { CardRegistryEntry } from '../cards/card.ts';
import type { CardRegistry } from '../cards/card-registry.ts';
import { messageOf } from '../errors.ts';
import type { Problem } from '../problems.ts';
import { callThrough, callTool } from '../tools/search/call-through.ts';
import { searchTools } from '../tools/search/search-tools.ts';
import type { Tool, ToolContext, ToolOutput } from '../tools/tool.ts';
import type { ToolRegistry } from '../tools/tool-registry.ts';
import type { McpCardConfig } from './config/config.ts';
import type { McpServer, McpToolInfo } from './server.ts';

/** What a set of servers adds to a runtime. */
export interface Offer {
  tools: Tool[];
  cards: CardRegistryEntry[];
  problems: Problem[];
}

export type Send = (
  server: string,
  tool: string,
  args: Record<string, unknown>,
  context: ToolContext,
) => Promise<ToolOutput>;

/** A call's real limit is on silence. This one stops a server that reports progress for ever. */
const LONGEST_CALL_MS = 3_600_000;

export function makeOffer(servers: McpServer[], templates: McpCardConfig[], toolLimit: number, send: Send): Offer {
  const problems: Problem[] = [];
  const byName = new Map<string, McpToolInfo & { server: string }>();
  for (const { config, tools } of servers) {
    for (const tool of tools.filter(({ visibility }) => visibility.includes('model'))) {
      if (!byName.has(tool.qualifiedName)) byName.set(tool.qualifiedName, { ...tool, server: config.name });
      else problems.push({ message: `MCP server "${config.name}": a second "${tool.qualifiedName}" is left out.` });
    }
  }
  const offered = [...byName.values()];
  const bySearch = offered.length > toolLimit;
  const tools = offered.map(
    ({ server, name, qualifiedName, visibility, resourceUri, ...described }): Tool => ({
      ...described,
      name: qualifiedName,
      mcpServer: server,
      unlisted: bySearch,
      timeoutMs: LONGEST_CALL_MS,
      callback: (args, context) => send(server, name, args, context),
    }),
  );

  const cards: CardRegistryEntry[] = [];
  for (const { server, ...card } of templates) {
    const matches = offered.filter(
      (tool) => [tool.name, tool.qualifiedName].includes(card.tool) && (server ?? tool.server) === tool.server,
    );
    for (const [index, match] of matches.entries()) {
      cards.push({
        ...card,
        name: index === 0 ? card.name : `${card.name} (${match.server})`,
        tool: match.qualifiedName,
      });
    }
    // It may be for one of the host's own tools, which only a registry can tell.
    if (matches.length === 0) cards.push(card);
  }
  // After the templates, since the first card that fits is used.
  for (const { server, qualifiedName, resourceUri } of offered) {
    if (resourceUri) cards.push({ name: qualifiedName, tool: qualifiedName, format: 'mcp-app', server, resourceUri });
  }
  return { tools: bySearch ? [...tools, searchTools(tools), callTool] : tools, cards, problems };
}

/** Puts `offer` in the registries in place of the `previous` one, and answers what did not fit. */
export function register(
  offer: Offer,
  previous: Offer | undefined,
  tools: ToolRegistry,
  cards: CardRegistry,
): Problem[] {
  const problems: Problem[] = [];
  const old = new Set(previous?.tools);
  tools.remove((tool) => old.has(tool));
  for (const card of previous?.cards ?? []) cards.unregister(card.name);

  const taken = new Set(tools.list().map(({ tool }) => tool.name));
  for (const tool of offer.tools) {
    // The host has its own, for tools of its own that are unlisted.
    if (tool === callTool && taken.has(tool.name)) continue;
    try {
      if (taken.has(tool.name)) throw new Error(`The MCP tool "${tool.name}" is left out: another tool has that name.`);
      tools.register(tool);
    } catch (error) {
      problems.push({ message: messageOf(error) });
    }
  }
  if (offer.tools.includes(callTool)) tools.adaptModel = callThrough;
  for (const card of offer.cards) {
    if (tools.find(card.tool)) cards.register(card);
    else problems.push({ message: `Card "${card.name}" is not used: there is no tool "${card.tool}".` });
  }
  return problems;
}
