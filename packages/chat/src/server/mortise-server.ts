import type { CardMcpAccess } from '../cards/card-props.ts';
import type { Transcription } from '../voice/record.ts';
import type { ConversationSummary } from './protocol.ts';

export interface MortiseServerOptions {
  /** Where `mortise serve` listens. From another origin, it needs `--allow-origin`. */
  url: string;
  token?: string;
  /** The workspace's id, if the token is a person's session and not an API token. */
  workspace?: string;
  /** Called when the server refuses the token. */
  onSignedOut?(): void;
  /** What to tell the user when the server does not answer. */
  unreachable?(): string;
}

/** The server answered, and said no. */
export class ServerRefusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** A Mortise server's HTTP API. A call rejects, with a message for the user, unless the server answers with success. */
export class MortiseServer {
  /** For a chat's `cards`: MCP Apps then work under a policy that forbids inline scripts. */
  readonly cards: { mcp: CardMcpAccess; sandboxUrl: string };
  /** For a chat's `voice`, if the server has an endpoint for it. */
  readonly transcription: Transcription;
  private readonly options: MortiseServerOptions;
  private readonly url: string;
  private readonly headers: Record<string, string>;

  constructor(options: MortiseServerOptions) {
    this.options = options;
    this.url = options.url.replace(/\/$/, '');
    this.headers = {
      ...(options.token && { Authorization: `Bearer ${options.token}` }),
      ...(options.workspace && { 'Mortise-Workspace': options.workspace }),
    };
    const mcp: CardMcpAccess = {
      callTool: (server, call) => this.json('POST', '/apps/call', { ...call, server }),
      readResource: (server, uri) => this.json('POST', '/apps/resource', { server, uri }),
    };
    this.cards = { mcp, sandboxUrl: `${this.url}/app-sandbox` };
    this.transcription = { url: `${this.url}/api/transcriptions`, headers: this.headers };
  }

  /** The last used first, 200 at a time. With no page or workflow, those of the plain assistant. */
  listConversations(
    query: { pageId?: string; workflowId?: string; search?: string; cursor?: string } = {},
  ): Promise<{ conversations: ConversationSummary[]; next?: string }> {
    return this.json(
      'GET',
      `/conversations?${new URLSearchParams(Object.entries(query).filter(([, value]) => value))}`,
    );
  }

  startConversation(pageId?: string): Promise<ConversationSummary> {
    return this.json('POST', '/conversations', { pageId });
  }

  readConversation(id: string): Promise<ConversationSummary> {
    return this.json('GET', conversationPath(id));
  }

  renameConversation(id: string, title: string): Promise<ConversationSummary> {
    return this.json('PATCH', conversationPath(id), { title });
  }

  async deleteConversation(id: string): Promise<void> {
    await this.request('DELETE', conversationPath(id));
  }

  async json<Answer>(method: string, path: string, body?: unknown): Promise<Answer> {
    return (await this.request(method, path, body)).json();
  }

  /** `path` is what follows `/api`. */
  async request(method: string, path: string, body?: unknown, signal?: AbortSignal): Promise<Response> {
    const { onSignedOut, unreachable } = this.options;
    const headers = { ...this.headers, ...(body !== undefined && { 'Content-Type': 'application/json' }) };
    const response = await fetch(`${this.url}/api${path}`, {
      method,
      headers,
      signal,
      body: JSON.stringify(body),
    }).catch((cause) => {
      // A browser does not let a page tell a refused origin from a server that is down.
      const advice = 'Check that it is running, and that its --allow-origin names this site.';
      throw new Error(unreachable?.() ?? `The Mortise server did not answer. ${advice}`, { cause });
    });
    if (response.ok) return response;
    if (response.status === 401) onSignedOut?.();
    // A proxy in front of the server has error pages of its own.
    const refusal: { error?: { message: string } } = await response.json().catch(() => ({}));
    throw new ServerRefusal(response.status, refusal.error?.message ?? `HTTP ${response.status}`);
  }
}

/** An id may come from the address bar. */
export function conversationPath(id: string): string {
  return `/conversations/${encodeURIComponent(id)}`;
}
