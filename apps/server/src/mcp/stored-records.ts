import type { JSONRPCMessage } from '@modelcontextprotocol/server';
import type { Read } from '@mortise/agent';
import type { Topic } from '../store/notifier.ts';
import type { Scope } from '../store/store.ts';
import type { Tables } from '../store/tables.ts';
import type { Records } from './read-records.ts';

/** All that a process needs to serve a session that another one opened. */
export interface Session {
  /** Names its record of reads. */
  connection: string;
  initialize: JSONRPCMessage;
}

type Kind = Tables['mcp_records']['kind'];

/** Few clients end their sessions. One whose records have lapsed initializes or reads again. */
const KEEP_MS = 30 * 86_400_000;

/** What a workspace knows of its MCP clients, whichever process they reach. */
export class StoredRecords implements Records {
  private readonly scope: Scope;

  constructor(scope: Scope) {
    this.scope = scope;
  }

  async get(id: string): Promise<Read[] | undefined> {
    const parts = await this.find<Read[]>(id, 'reads');
    return parts.length > 0 ? parts.flat() : undefined;
  }

  add(id: string, reads: Read[]): Promise<void> {
    return this.insert(id, 'reads', reads);
  }

  async session(id: string): Promise<Session | undefined> {
    return (await this.find<Session>(id, 'session'))[0];
  }

  keepSession(id: string, session: Session): Promise<void> {
    return this.insert(id, 'session', session);
  }

  async endSession(id: string): Promise<void> {
    await this.scope.database
      .deleteFrom('mcp_records')
      .where((row) => row.and({ workspace_id: this.scope.workspaceId, id, kind: 'session' }))
      .execute();
    this.pass(id, null);
  }

  /** To every process that serves the session. Null says that it has ended. */
  pass(id: string, message: JSONRPCMessage | null): void {
    this.scope.notifier.publish(this.topicOf(id), { type: 'mcp', message });
  }

  /** Answers the function that unsubscribes. */
  subscribe(id: string, listener: (message: JSONRPCMessage | null) => void): () => void {
    return this.scope.notifier.subscribe(this.topicOf(id), (notice) => {
      if (notice.type === 'mcp') listener(notice.message as JSONRPCMessage | null);
    });
  }

  private topicOf(sessionId: string): Topic {
    return { workspaceId: this.scope.workspaceId, pageId: sessionId };
  }

  private async find<Body>(id: string, kind: Kind): Promise<Body[]> {
    const rows = await this.scope.database
      .selectFrom('mcp_records')
      .select('body')
      .where((row) => row.and({ workspace_id: this.scope.workspaceId, id, kind }))
      .orderBy('at')
      .execute();
    return rows.map(({ body }) => JSON.parse(body));
  }

  private async insert(id: string, kind: Kind, body: unknown): Promise<void> {
    const { database, workspaceId: workspace_id } = this.scope;
    const at = Date.now();
    await database
      .deleteFrom('mcp_records')
      .where('at', '<', at - KEEP_MS)
      .execute();
    await database
      .insertInto('mcp_records')
      .values({ workspace_id, id, kind, at, body: JSON.stringify(body) })
      .execute();
  }
}
