import {
  createMcpHandler,
  isLegacyRequest,
  type JSONRPCMessage,
  type McpHttpHandler,
  WebStandardStreamableHTTPServerTransport as Transport,
} from '@modelcontextprotocol/server';
import { LRUCache } from 'lru-cache';
import { randomId } from '../random-id.ts';
import { createMcpServer, type ToolService } from './mcp-server.ts';
import { shareSession } from './share-session.ts';
import type { StoredRecords } from './stored-records.ts';

/** In memory. The least recently used gives way, and comes back from the store when it is next used. */
const MOST_SESSIONS = 200;
/** The API's own guard has refused anything larger. */
const LIMITS = { maxRequestBodySize: 8 * 2 ** 20 };
const HEADERS = { accept: 'application/json, text/event-stream', 'content-type': 'application/json' };

/** Streamable HTTP: sessions for a client of 2025, and none for one of 2026. Any process can serve any request. */
export class McpEndpoint {
  private readonly service: ToolService;
  private readonly records: StoredRecords;
  private readonly stateless: McpHttpHandler;
  private readonly sessions = new LRUCache<string, Transport>({
    max: MOST_SESSIONS,
    ignoreFetchAbort: true,
    fetchMethod: (id): Promise<Transport | undefined> => this.revive(id),
    disposeAfter: (session): void => void session.close(),
  });

  constructor(service: ToolService, records: StoredRecords) {
    this.service = service;
    this.records = records;
    this.stateless = createMcpHandler(() => createMcpServer(service, 'modern'), { legacy: 'reject', ...LIMITS });
  }

  async fetch(request: Request): Promise<Response> {
    if (!(await isLegacyRequest(request, undefined, LIMITS))) return this.stateless.fetch(request);
    const id = request.headers.get('mcp-session-id');
    if (id === null) return this.begin(request);
    const session = await this.sessions.fetch(id);
    if (session) return session.handleRequest(request);
    const error = { code: -32001, message: 'This session has ended. Initialize again.' };
    return Response.json({ jsonrpc: '2.0', id: null, error }, { status: 404 });
  }

  async close(): Promise<void> {
    await Promise.all([this.stateless.close(), ...[...this.sessions.values()].map((session) => session.close())]);
  }

  private async begin(request: Request): Promise<Response> {
    const [id, connection, copy] = [randomId(16), randomId(8, 'hex'), request.clone()];
    const session = await this.open(id, connection);
    const response = await session.handleRequest(request);
    if (session.sessionId === undefined) {
      await session.close();
      return response;
    }
    this.sessions.set(id, session);
    await this.records.keepSession(id, { connection, initialize: (await copy.json()) as JSONRPCMessage });
    return response;
  }

  /** The SDK learns of a client only from its first request, so that is played again. */
  private async revive(id: string): Promise<Transport | undefined> {
    const stored = await this.records.session(id);
    if (!stored) return undefined;
    const session = await this.open(id, stored.connection);
    const first = new Request('http://localhost', { method: 'POST', headers: HEADERS });
    await (await session.handleRequest(first, { parsedBody: stored.initialize })).text();
    return session;
  }

  private async open(id: string, connection: string): Promise<Transport> {
    const session = new Transport({
      ...LIMITS,
      sessionIdGenerator: () => id,
      onsessionclosed: (): Promise<void> => this.records.endSession(id),
    });
    session.onclose = () => {
      unsubscribe();
      if (this.sessions.peek(id) === session) this.sessions.delete(id);
    };
    await createMcpServer(this.service, 'legacy', connection).connect(session);
    const unsubscribe = shareSession(id, session, this.records);
    return session;
  }
}
