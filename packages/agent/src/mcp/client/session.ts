import {
  type AuthProvider,
  type CallToolRequestParams,
  type CallToolResult,
  Client,
  type ElicitRequestParams,
  type ElicitResult,
  type JSONRPCMessage,
  type ReadResourceResult,
  SSEClientTransport,
  SseError,
  StreamableHTTPClientTransport,
  specTypeSchemas,
  type Tool,
} from '@modelcontextprotocol/client';
import { CfWorkerJsonSchemaValidator } from '@modelcontextprotocol/client/validators/cf-worker';
import { openProcess } from '#stdio';
import { isRecord } from '../../json/values.ts';
import type { ProcessTransport } from '../../platform/stdio.ts';
import { GAVE_UP, waitFor } from '../../run/cancellation.ts';
import type { Endpoint } from '../config/config.ts';
import { Call, type Caller, NEVER } from './call.ts';
import type { Credentials } from './sign-in.ts';

export interface SessionOptions {
  server: string;
  endpoint: Endpoint;
  connectMs: number;
  callMs: number;
  credentials?: Credentials | AuthProvider;
  fetch?: typeof globalThis.fetch;
  /** The tools may have changed, or the server may be gone. Listing them settles both. */
  onDoubt(): void;
  onClose(): void;
  onProblem(message: string): void;
}

const CLIENT_INFO = { name: 'mortise', version: '0.1.0' };
const CAPABILITIES = {
  elicitation: { form: {} },
  extensions: { 'io.modelcontextprotocol/ui': { mimeTypes: ['text/html;profile=mcp-app'] } },
};
const GOODBYE_MS = 1000;

/** One connection to a server, in either era of the protocol. Once closed it stays closed. */
export class Session {
  readonly transport: ProcessTransport | StreamableHTTPClientTransport | SSEClientTransport;
  readonly options: SessionOptions;
  /** No stream is open on which the server would announce a change to its tools. */
  deaf = false;
  private readonly client: Client;
  private readonly calls = new Set<Call>();
  private closing: Promise<void> | undefined;

  constructor(options: SessionOptions) {
    const { endpoint, credentials: authProvider } = options;
    this.options = options;
    if (endpoint.transport === 'stdio') {
      this.transport = openProcess(endpoint);
    } else {
      const Transport = endpoint.transport === 'sse' ? SSEClientTransport : StreamableHTTPClientTransport;
      const requestInit = { headers: endpoint.headers };
      this.transport = new Transport(new URL(endpoint.url), { requestInit, authProvider, fetch: options.fetch });
    }
    this.client = new Client(CLIENT_INFO, {
      capabilities: CAPABILITIES,
      // The default in Node compiles schemas to code, which a strict CSP and HarmonyOS forbid.
      jsonSchemaValidator: new CfWorkerJsonSchemaValidator(),
      // An old process may never answer the question about its era, so half of the time is kept for its handshake.
      versionNegotiation: { mode: 'auto', probe: { timeoutMs: options.connectMs / 2 } },
      listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged: options.onDoubt } },
      logger: { warn: (message: unknown) => options.onProblem(String(message).replace('[mcp-sdk] ', '')) },
    });
    this.client.setRequestHandler('elicitation/create', ({ params }) => this.route(params));
  }

  get protocolVersion(): string | undefined {
    return this.client.getNegotiatedProtocolVersion();
  }

  get lastWords(): string {
    return 'lastWords' in this.transport ? this.transport.lastWords : '';
  }

  /** `legacy` skips the question about the era. */
  async connect(legacy: boolean): Promise<void> {
    const { client, transport, options } = this;
    const connecting = client.connect(transport, { timeout: NEVER, prior: legacy ? { kind: 'legacy' } : undefined });
    if ((await waitFor(connecting, undefined, options.connectMs)) === GAVE_UP) {
      throw new Error(
        `it did not answer in ${options.connectMs / 1000} s. If it is slow to start, raise its "timeout"`,
      );
    }
    const deliver = transport.onmessage;
    transport.onmessage = (message: JSONRPCMessage) => deliver?.(this.withoutMalformedTools(message));
    client.onclose = options.onClose;
    client.onerror = (error) => this.onStreamError(error);
    this.deaf = client.getProtocolEra() === 'modern' && !client.autoOpenedSubscription;
    client.autoOpenedSubscription?.closed.then(() => {
      this.deaf = true;
    });
  }

  async listTools(): Promise<Tool[]> {
    return (await this.client.listTools(undefined, { timeout: this.options.connectMs, cacheMode: 'refresh' })).tools;
  }

  async callTool(params: CallToolRequestParams, caller: Caller): Promise<CallToolResult> {
    const call = new Call(this.options.server, this.options.callMs, caller);
    this.calls.add(call);
    try {
      return await call.send(this.client, params);
    } finally {
      this.calls.delete(call);
    }
  }

  readResource(uri: string): Promise<ReadResourceResult> {
    return this.client.readResource({ uri }, { timeout: this.options.callMs });
  }

  close(): Promise<void> {
    this.closing ??= this.end();
    return this.closing;
  }

  private async end(): Promise<void> {
    const { client, transport } = this;
    client.onclose = client.onerror = undefined;
    if (transport instanceof StreamableHTTPClientTransport) {
      // A courtesy, so that the server can free the session before it expires.
      await waitFor(transport.terminateSession(), undefined, GOODBYE_MS).catch(() => {});
    }
    await transport.close();
  }

  private onStreamError(error: Error): void {
    // The old transport would reopen its stream by itself, into a new session that was never initialised.
    if (error instanceof SseError) {
      this.options.onClose();
    } else if (/SSE stream/.test(error.message)) {
      this.deaf = true;
      this.options.onDoubt();
    }
  }

  /** A 2025 server does not say which call a form belongs to. No form is better than one shown to the wrong person. */
  private async route(form: ElicitRequestParams): Promise<ElicitResult> {
    const [call, ...others] = this.calls;
    if (call && others.every(({ caller }) => caller.runId === call.caller.runId)) return call.answer(form);
    const when = call ? 'while it served several runs' : 'outside any tool call';
    this.options.onProblem(`it asked a question ${when}, so there was no telling whom to ask, and it was cancelled.`);
    return { action: 'cancel' };
  }

  /** The SDK refuses a whole list for one bad tool, so those are taken out before it looks. */
  private withoutMalformedTools(message: JSONRPCMessage): JSONRPCMessage {
    if (!('result' in message) || !Array.isArray(message.result.tools) || 'content' in message.result) return message;
    const tools = message.result.tools.filter((tool: unknown) => {
      const flaw = flawOf(tool, this.client.getProtocolEra() === 'legacy');
      const name = isRecord(tool) && typeof tool.name === 'string' ? `the tool "${tool.name}"` : 'a tool with no name';
      if (flaw) this.options.onProblem(`${name} is malformed, and left out (${flaw}).`);
      return !flaw;
    });
    return { ...message, result: { ...message.result, tools } };
  }
}

function flawOf(tool: unknown, legacy: boolean): string | undefined {
  const result = specTypeSchemas.Tool['~standard'].validate(tool);
  if (result.issues) return result.issues.map(({ path = [], message }) => `${path.join('.')}: ${message}`).join('; ');
  const { outputSchema = { type: 'object' } } = result.value;
  return legacy && outputSchema.type !== 'object' ? 'outputSchema: its type must be "object"' : undefined;
}
