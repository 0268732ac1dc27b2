import type { ReadResourceResult } from '@modelcontextprotocol/client';
import type { CardRegistry } from '../cards/card-registry.ts';
import { AgentError } from '../errors.ts';
import type { Logger } from '../logger.ts';
import { describeProblem, type Problem, report } from '../problems.ts';
import { waitFor } from '../run/cancellation.ts';
import type { ToolOutput } from '../tools/tool.ts';
import type { ToolRegistry } from '../tools/tool-registry.ts';
import type { Caller } from './client/call.ts';
import type { LinkOptions, ServerLink } from './client/server-link.ts';
import type { McpSignIn } from './client/sign-in.ts';
import type { McpConfig } from './config/config.ts';
import { type McpSources, readMcpConfig } from './config/read-config.ts';
import { makeOffer, type Offer, register } from './offer.ts';
import { McpServer, type McpServerInfo } from './server.ts';

export interface McpOptions extends McpSources {
  /** With more MCP tools than this, the model searches for them instead of receiving all. Default 64. */
  mcpToolLimit?: number;
  /** Without it, a server that wants OAuth is reported as having refused access. */
  mcpSignIn?: McpSignIn;
  /** For a host that signs in and keeps the tokens by itself: what gives a server's token, and hears of its refusal. */
  mcpAuth?: LinkOptions['auth'];
  /** Makes the HTTP requests, for a proxy or a platform with no `fetch` of its own. */
  mcpFetch?: typeof globalThis.fetch;
  /** The limit for a server that has no `timeout`. Default 120,000. */
  toolTimeoutMs?: number;
  logger?: Logger;
}

export interface AppCall {
  /** The server's own name for the tool. */
  name: string;
  arguments?: Record<string, unknown>;
  /** A person has agreed to this call. */
  approved?: boolean;
}

interface Registries {
  toolRegistry: ToolRegistry;
  cardRegistry: CardRegistry;
}

const TOOL_LIMIT = 64;
/** A turn waits this long for a changed tool list. One that takes longer is used from the next turn. */
const REFRESH_MS = 2000;

/** The connections to a set of MCP servers. Any number of runtimes can share one, as their `mcpServers`. */
export class McpConnections {
  /** Called when a server's status, tools or problems have changed. */
  readonly listeners = new Set<() => void>();
  /** What `close` answered, once it has been called. */
  closing: Promise<void> | undefined;
  private readonly options: McpOptions;
  private readonly registered = new WeakMap<ToolRegistry, Offer>();
  private sources: McpSources;
  private config: McpConfig = { servers: [], cards: [], problems: [] };
  private byName = new Map<string, McpServer>();
  private offer: Offer = { tools: [], cards: [], problems: [] };
  private offerMadeFrom: unknown[] = [];
  private misfits: Problem[] = [];
  private reported = new Set<string>();
  private starting = false;
  private loaded: Promise<void> = Promise.resolve();

  /** Starts connecting. `ready` waits for that, and so does a runtime's first turn. */
  constructor(options: McpOptions = {}) {
    this.options = this.sources = options;
    this.reload();
  }

  get servers(): McpServerInfo[] {
    return [...this.byName.values()].map((server) => server.info);
  }

  get problems(): Problem[] {
    const ofServers = [...this.byName.values()].flatMap((server) => server.problems);
    return [...this.config.problems, ...ofServers, ...this.offer.problems, ...this.misfits];
  }

  /** Resolves when every server has connected or failed. */
  async ready(): Promise<this> {
    await this.loaded;
    return this;
  }

  /** Reads the configuration again, or takes a new one. A connected server whose entry is unchanged is left alone. */
  reload(sources: McpSources = this.sources): Promise<void> {
    this.sources = sources;
    const load = (): Promise<void> => this.load(sources);
    this.loaded = this.loaded.then(load, load);
    return this.loaded;
  }

  /** Brings the registries up to date with the servers. A runtime does this before each turn. */
  async supply(host: Registries): Promise<void> {
    await this.loaded;
    await waitFor(Promise.all([...this.byName.values()].map(({ link }) => link?.refresh())), undefined, REFRESH_MS);
    this.registerIn(host);
  }

  /** The part of `supply` that asks the servers nothing. */
  registerIn({ toolRegistry: tools, cardRegistry: cards }: Registries): void {
    const previous = this.registered.get(tools);
    if (previous === this.offer) return;
    this.registered.set(tools, this.offer);
    this.misfits = register(this.offer, previous, tools, cards);
    this.reportNewProblems();
  }

  /** A call from an MCP App, under the model's rules of approval. One that has yet to be `approved` runs nothing. */
  async callTool(server: string, call: AppCall, caller: Caller = {}): Promise<ToolOutput | { needsApproval: true }> {
    const tool = this.find(server).tools.find(({ name }) => name === call.name);
    if (!tool?.visibility.includes('app')) {
      throw new AgentError('invalid_input', `MCP server "${server}" has no tool "${call.name}" for apps.`);
    }
    if (tool.needsApproval && call.approved !== true) return { needsApproval: true };
    return this.send(server, call.name, call.arguments ?? {}, caller);
  }

  async readResource(server: string, uri: string): Promise<ReadResourceResult> {
    return this.linkTo(server).readResource(uri);
  }

  /** Resolves when every process that was started has ended. */
  close(): Promise<void> {
    this.closing ??= Promise.all([...this.byName.values()].map((server) => server.close())).then(() => {});
    return this.closing;
  }

  private async load(sources: McpSources): Promise<void> {
    const config = await readMcpConfig(sources);
    const { mcpSignIn: signIn, mcpAuth: auth, mcpFetch, toolTimeoutMs } = this.options;
    const kept = new Map<string, McpServer>();
    for (const entry of config.servers) {
      const old = this.byName.get(entry.name);
      if (old?.link?.session && JSON.stringify(old.config) === JSON.stringify(entry)) kept.set(entry.name, old);
    }
    // An old process may hold a port or a lock that its successor needs.
    await Promise.all([...this.byName].map(([name, server]) => kept.has(name) || server.close()));
    if (this.closing) return;

    const options = { signIn, auth, fetch: mcpFetch, toolTimeoutMs, onChange: () => this.changed() };
    this.starting = true;
    this.config = config;
    this.misfits = [];
    this.byName = new Map(
      config.servers.map((entry) => [entry.name, kept.get(entry.name) ?? new McpServer(entry, options)]),
    );
    await Promise.all([...this.byName.values()].map((server) => server.started));
    this.starting = false;
    this.changed();
  }

  private changed(): void {
    if (this.closing) return;
    const servers = [...this.byName.values()];
    const from = [this.config, ...servers.map((server) => server.tools)];
    // An offer made while some servers are starting would find cards with no tool.
    if (!this.starting && from.some((part, index) => part !== this.offerMadeFrom[index])) {
      this.offerMadeFrom = from;
      const { mcpToolLimit = TOOL_LIMIT } = this.options;
      this.offer = makeOffer(servers, this.config.cards, mcpToolLimit, (...call) => this.send(...call));
    }
    this.reportNewProblems();
    for (const listener of this.listeners) listener();
  }

  private reportNewProblems(): void {
    const { problems, reported } = this;
    for (const problem of problems) if (!reported.has(describeProblem(problem))) report(problem, this.options.logger);
    this.reported = new Set(problems.map(describeProblem));
  }

  private async send(server: string, name: string, args: Record<string, unknown>, caller: Caller): Promise<ToolOutput> {
    const { _meta, ...result } = await this.linkTo(server).callTool({ name, arguments: args }, caller);
    // That key is how a tool reports reads, changes and cards to the runtime, which a server is not trusted to do.
    const { mortise: _, ...meta } = _meta ?? {};
    return { ...result, ...(_meta && { _meta: meta }) };
  }

  private find(name: string): McpServer {
    const server = this.byName.get(name);
    if (!server) throw new AgentError('invalid_input', `There is no MCP server "${name}".`);
    return server;
  }

  private linkTo(name: string): ServerLink {
    const { link, info } = this.find(name);
    if (!link)
      throw new AgentError('unreachable', `MCP server "${name}" is ${info.status}. ${info.error ?? ''}`.trim());
    return link;
  }
}
