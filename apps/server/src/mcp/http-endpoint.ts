import {
  createMcpHandler,
  isLegacyRequest,
  type McpHttpHandler,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';
import { randomId } from '../random-id.ts';
import { createMcpServer, type ToolService } from './mcp-server.ts';

/** Few clients end their sessions, so the least recently used gives way. Its client starts another. */
const MOST_SESSIONS = 200;
/** The API's own guard has refused anything larger. */
const LIMITS = { maxRequestBodySize: 8 * 2 ** 20 };

/** Streamable HTTP: sessions for a client of 2025, and none for one of 2026. */
export class McpEndpoint {
  private readonly service: ToolService;
  private readonly stateless: McpHttpHandler;
  private readonly sessions = new Map<string, WebStandardStreamableHTTPServerTransport>();

  constructor(service: ToolService) {
    this.service = service;
    this.stateless = createMcpHandler(() => createMcpServer(service, 'modern'), { legacy: 'reject', ...LIMITS });
  }

  async fetch(request: Request): Promise<Response> {
    if (!(await isLegacyRequest(request, undefined, LIMITS))) return this.stateless.fetch(request);
    const id = request.headers.get('mcp-session-id');
    if (id === null) return (await this.openSession()).handleRequest(request);
    const session = this.sessions.get(id);
    if (!session) {
      const error = { code: -32001, message: 'This session has ended. Initialize again.' };
      return Response.json({ jsonrpc: '2.0', id: null, error }, { status: 404 });
    }
    this.touch(id, session);
    return session.handleRequest(request);
  }

  async close(): Promise<void> {
    await Promise.all([this.stateless.close(), ...[...this.sessions.values()].map((session) => session.close())]);
  }

  private async openSession(): Promise<WebStandardStreamableHTTPServerTransport> {
    const session = new WebStandardStreamableHTTPServerTransport({
      ...LIMITS,
      sessionIdGenerator: () => randomId(16),
      onsessioninitialized: (id): void => this.touch(id, session),
    });
    session.onclose = () => this.sessions.delete(session.sessionId ?? '');
    await createMcpServer(this.service, 'legacy').connect(session);
    return session;
  }

  private touch(id: string, session: WebStandardStreamableHTTPServerTransport): void {
    this.sessions.delete(id);
    this.sessions.set(id, session);
    const [oldest] = this.sessions.values();
    if (this.sessions.size > MOST_SESSIONS) void oldest?.close();
  }
}
