import type { Tool as ListedTool } from '@modelcontextprotocol/client';
import { isRecord } from '../json/values.ts';
import type { JsonSchema } from '../model/model.ts';
import type { Problem } from '../problems.ts';
import type { ToolAnnotations } from '../tools/tool.ts';
import type { LinkOptions, ServerLink } from './client/server-link.ts';
import type { McpServerConfig } from './config/config.ts';

export interface McpToolInfo {
  /** The server's own name for it. */
  name: string;
  /** Its name in a `ToolRegistry`: `server__name`. */
  qualifiedName: string;
  title: string;
  description: string;
  inputSchema: JsonSchema;
  annotations: ToolAnnotations;
  needsApproval: boolean;
  /** Who may call it: the `model`, an MCP `app`, or both. */
  visibility: readonly string[];
  /** The MCP App that shows its results. */
  resourceUri?: string;
}

/** Plain JSON, with no secret in it. */
export interface McpServerInfo {
  name: string;
  transport: McpServerConfig['transport'];
  status: 'connecting' | 'connected' | 'failed' | 'disabled' | 'closed';
  error?: string;
  protocolVersion?: string;
  tools: readonly McpToolInfo[];
}

export interface ServerOptions extends Pick<LinkOptions, 'signIn' | 'auth' | 'fetch' | 'onChange'> {
  toolTimeoutMs?: number;
}

const CONNECT_MS = 30_000;
const CALL_MS = 120_000;

/** A configured server as the rest of the program sees it, whether or not it could be started. */
export class McpServer {
  readonly config: McpServerConfig;
  readonly started: Promise<void>;
  link: ServerLink | undefined;
  private readonly remarks = new Set<string>();
  private described: { listed: readonly ListedTool[]; tools: McpToolInfo[] } | undefined;
  private closed = false;

  constructor(config: McpServerConfig, options: ServerOptions) {
    this.config = config;
    this.started = this.start(options);
  }

  /** The same array for as long as the server's list is the same. */
  get tools(): readonly McpToolInfo[] {
    const { link, config } = this;
    if (!link) return NO_TOOLS;
    if (this.described?.listed !== link.tools) {
      const offered = link.tools.filter(({ name }) => !config.disabledTools.includes(name));
      this.described = { listed: link.tools, tools: offered.map((tool) => describeTool(tool, config)) };
    }
    return this.described.tools;
  }

  get info(): McpServerInfo {
    const { config, link, tools } = this;
    const error = config.error ?? link?.error;
    return {
      name: config.name,
      transport: link?.session?.options.endpoint.transport ?? config.transport,
      status: this.statusWith(error),
      error,
      protocolVersion: link?.session?.protocolVersion,
      tools,
    };
  }

  /** What went wrong since the configuration was read. */
  get problems(): Problem[] {
    const { name, autoApprove, disabledTools } = this.config;
    const overruled = this.tools.filter((tool) => tool.needsApproval && autoApprove.includes(tool.name));
    const listed = new Set(this.link?.tools.map((tool) => tool.name));
    const unknown = this.link?.session ? [...autoApprove, ...disabledTools].filter((tool) => !listed.has(tool)) : [];
    const messages = [
      ...unknown.map((tool) => ` has no tool "${tool}". Its entry must use the server's own name for a tool.`),
      ...(this.link?.error ? [` is not connected: ${this.link.error}`] : []),
      ...[...this.remarks].map((remark) => `: ${remark}`),
      ...overruled.map(
        (tool) => `: "${tool.name}" is marked destructive, so it waits for approval despite "autoApprove".`,
      ),
    ];
    return messages.map((message) => ({ message: `MCP server "${name}"${message}` }));
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.link?.close();
  }

  private statusWith(error: string | undefined): McpServerInfo['status'] {
    if (this.config.disabled) return 'disabled';
    if (this.closed) return 'closed';
    if (this.link?.session) return 'connected';
    return error ? 'failed' : 'connecting';
  }

  private async start(options: ServerOptions): Promise<void> {
    const { name, endpoint, timeoutMs } = this.config;
    if (!endpoint) return;
    // The SDK is several times the size of the runtime, so reading a configuration does not load it.
    const { ServerLink } = await import('./client/server-link.ts');
    if (this.closed) return;
    this.link = new ServerLink({
      ...options,
      server: name,
      endpoint,
      connectMs: timeoutMs ?? CONNECT_MS,
      callMs: timeoutMs ?? options.toolTimeoutMs ?? CALL_MS,
      onProblem: (remark) => {
        this.remarks.add(remark);
        options.onChange();
      },
    });
    await this.link.start();
  }
}

const NO_TOOLS: readonly McpToolInfo[] = [];

function describeTool(tool: ListedTool, { name: server, autoApprove }: McpServerConfig): McpToolInfo {
  const { name, inputSchema, annotations = {}, _meta } = tool;
  const ui = isRecord(_meta?.ui) ? _meta.ui : {};
  const resourceUri = ui.resourceUri ?? _meta?.['ui/resourceUri'];
  const title = tool.title ?? annotations.title ?? name;
  return {
    name,
    qualifiedName: `${server}__${name}`,
    title,
    description: tool.description ?? title,
    inputSchema,
    annotations,
    needsApproval: annotations.destructiveHint === true || !(annotations.readOnlyHint || autoApprove.includes(name)),
    visibility: Array.isArray(ui.visibility) ? ui.visibility : ['model', 'app'],
    ...(typeof resourceUri === 'string' && resourceUri.startsWith('ui://') && { resourceUri }),
  };
}
