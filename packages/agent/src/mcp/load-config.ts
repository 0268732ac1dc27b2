import type { CardRegistry } from '../cards/card-registry.ts';
import { AgentError } from '../errors.ts';
import { waitFor } from '../run/cancellation.ts';
import type { ToolRegistry } from '../tools/tool-registry.ts';
import type { McpServerEntry } from './config/config.ts';
import { McpConnections, type McpOptions } from './connections.ts';

export interface McpContext extends Omit<McpOptions, 'mcpServers' | 'mcpConfigPaths'> {
  /** The `mcpServers` of an mcp.json, inline. Or connections that their maker shares among runtimes, and closes. */
  mcpServers?: Record<string, McpServerEntry> | McpConnections;
  /** Closes the connections, even while they are being made. */
  signal?: AbortSignal;
}

export async function loadConfig(
  path: string | readonly string[] | undefined,
  toolRegistry: ToolRegistry,
  cardRegistry: CardRegistry,
  { mcpServers, signal, ...options }: McpContext = {},
): Promise<McpConnections> {
  const mcpConfigPaths = [path ?? []].flat();
  if (mcpServers instanceof McpConnections) {
    if (mcpConfigPaths.length > 0) {
      throw new AgentError('invalid_input', 'With shared connections as `mcpServers`, give `mcpConfigPaths` to them.');
    }
    await waitFor(mcpServers.ready(), signal);
    mcpServers.registerIn({ toolRegistry, cardRegistry });
    return mcpServers;
  }

  const connections = new McpConnections({ ...options, mcpConfigPaths, mcpServers });
  if (signal?.aborted) connections.close();
  signal?.addEventListener('abort', () => connections.close());
  await waitFor(connections.ready(), signal);
  connections.registerIn({ toolRegistry, cardRegistry });
  connections.listeners.add(() => connections.registerIn({ toolRegistry, cardRegistry }));
  return connections;
}
