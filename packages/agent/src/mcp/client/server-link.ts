import {
  type AuthProvider,
  type CallToolRequestParams,
  type CallToolResult,
  type ReadResourceResult,
  type Tool,
  UnauthorizedError,
} from '@modelcontextprotocol/client';
import type { Endpoint, HttpEndpoint } from '../config/config.ts';
import type { Caller } from './call.ts';
import { explain, httpStatusOf, wasCutOff } from './failures.ts';
import { Session, type SessionOptions } from './session.ts';
import { Credentials, type McpSignIn } from './sign-in.ts';

export interface LinkOptions extends Omit<SessionOptions, 'credentials' | 'onDoubt' | 'onClose'> {
  signIn?: McpSignIn;
  auth?(server: string, endpoint: HttpEndpoint): AuthProvider | undefined;
  /** The link's tools or its error changed. */
  onChange(): void;
}

/** A server that is down is tried again, at the start of a turn, no more often than this. */
const RETRY_MS = 30_000;
/** One sign-in, and one more for a wider scope. */
const MOST_SIGN_INS = 2;
/** Calls in flight on a forgotten session get this long to be refused, since only then is it safe to repeat them. */
const REFUSALS_MS = 1000;

/** A server through all its sessions: it connects, keeps the tool list current, and connects again after a loss. */
export class ServerLink {
  /** They outlast a lost connection, since a call to one of them reconnects. */
  tools: readonly Tool[] = [];
  /** Why it is not connected. */
  error: string | undefined;
  session: Session | undefined;
  /** Settles when the tool list has caught up with what the server has announced. */
  listed: Promise<void> = Promise.resolve();
  private readonly options: LinkOptions;
  private readonly credentials: Credentials | AuthProvider | undefined;
  /** Every session that may still hold a process or a socket. */
  private readonly sessions = new Set<Session>();
  private connecting: Promise<Session> | undefined;
  private listingDue = false;
  private retryAt = 0;
  private closed = false;

  constructor(options: LinkOptions) {
    const { signIn, auth, server, endpoint } = options;
    this.options = options;
    if (endpoint.transport === 'stdio') return;
    this.credentials = auth?.(server, endpoint) ?? (signIn && new Credentials(signIn, endpoint.oauth));
  }

  /** Resolves either way. A failure is in `error`. */
  async start(): Promise<void> {
    await this.connect().catch(() => {});
  }

  /** Looks for changes that could not be announced. A server that is down is tried in the background. */
  refresh(): Promise<void> {
    if (this.session?.deaf) this.relist();
    else if (!this.session && Date.now() >= this.retryAt) this.start();
    return this.listed;
  }

  callTool(params: CallToolRequestParams, caller: Caller): Promise<CallToolResult> {
    return this.request((session) => session.callTool(params, caller));
  }

  readResource(uri: string): Promise<ReadResourceResult> {
    return this.request((session) => session.readResource(uri));
  }

  async close(): Promise<void> {
    this.closed = true;
    this.session = undefined;
    await Promise.all([...this.sessions].map((session) => session.close()));
  }

  /** Sends again only what the server refused unread. Any other failure may have taken effect. */
  private async request<Result>(send: (session: Session) => Promise<Result>): Promise<Result> {
    for (let attempt = 0; ; attempt++) {
      const session = await this.connect();
      try {
        return await send(session);
      } catch (error) {
        if (attempt === 0 && wasForgotten(session, error)) this.drop(session, REFUSALS_MS);
        else if (attempt >= MOST_SIGN_INS || !(await this.signIn(session, error))) {
          const lastWords = session === this.session ? '' : session.lastWords;
          throw new Error(explain(error, this.options.endpoint, lastWords), { cause: error });
        }
      }
    }
  }

  private async connect(): Promise<Session> {
    if (this.session) return this.session;
    this.connecting ??= this.open().finally(() => {
      this.connecting = undefined;
    });
    return this.connecting;
  }

  private async open(): Promise<Session> {
    const ways = waysTo(this.options.endpoint);
    let firstCause: string | undefined;
    let signIns = 0;
    this.retryAt = Date.now() + RETRY_MS;
    for (let way = ways.shift(); way && !this.closed; way = ways.shift()) {
      let session: Session | undefined;
      try {
        session = this.newSession(way.endpoint);
        await session.connect(way.legacy);
        this.listingDue = false;
        const tools = await session.listTools();
        if (this.closed) break;
        this.session = session;
        this.update(tools, undefined);
        if (this.listingDue) this.relist(true);
        return session;
      } catch (error) {
        const retry = signIns < MOST_SIGN_INS && session && this.signIn(session, error);
        const outcome = await Promise.resolve(retry).catch((refusal: Error) => refusal);
        if (session) this.drop(session);
        if (outcome === true) {
          signIns++;
          ways.unshift(way);
          continue;
        }
        firstCause ??= explain(outcome || error, way.endpoint, session?.lastWords);
        if (!suggestsAnotherWay(error)) break;
      }
    }
    if (this.closed) throw new Error('its connection was closed.');
    this.update(this.tools, firstCause);
    throw new Error(firstCause);
  }

  private newSession(endpoint: Endpoint): Session {
    const session: Session = new Session({
      ...this.options,
      endpoint,
      credentials: this.credentials,
      onDoubt: () => this.relist(),
      onClose: () => this.lose(session, new Error('the connection was lost')),
    });
    this.sessions.add(session);
    return session;
  }

  /** Whether the error called for a sign-in, which is now done. */
  private async signIn({ transport }: Session, error: unknown): Promise<boolean> {
    const {
      credentials,
      options: { signIn: host, server },
    } = this;
    if (
      !(error instanceof UnauthorizedError && host && credentials instanceof Credentials && 'finishAuth' in transport)
    )
      return false;
    // A person who closes the page is not shown it again at every turn.
    this.retryAt = Number.POSITIVE_INFINITY;
    await credentials.signIn(
      (url) => host.authorize(url, server),
      (response) => transport.finishAuth(response),
    );
    this.retryAt = Date.now() + RETRY_MS;
    return true;
  }

  /** However many announcements come while a list is being read, they make one more reading. */
  private relist(overdue = false): void {
    if (this.listingDue && !overdue) return;
    this.listingDue = true;
    this.listed = this.listed.then(async () => {
      const { session } = this;
      if (!session) return;
      this.listingDue = false;
      try {
        this.update(await session.listTools(), undefined);
      } catch (error) {
        if (session === this.session) await this.recover(session, error);
      }
    });
  }

  /** A server that is only busy or out of sorts keeps its session, and with it the calls that are in flight. */
  private async recover(session: Session, error: unknown): Promise<void> {
    if (wasForgotten(session, error)) {
      this.drop(session, REFUSALS_MS);
      // Not at once, or a server that forgets every session would cause a loop.
      if (Date.now() >= this.retryAt) await this.start();
      else this.update(this.tools, 'it ended the session.');
    } else if (error instanceof TypeError) {
      // This is how `fetch` says that the network failed.
      this.lose(session, error);
    } else {
      session.deaf = true;
      this.options.onProblem(`its tools could not be listed again: ${explain(error, this.options.endpoint)}`);
    }
  }

  private lose(session: Session, error: unknown): void {
    if (session !== this.session) return;
    this.drop(session);
    this.update(this.tools, explain(error, this.options.endpoint, session.lastWords));
  }

  private drop(session: Session, afterMs = 0): void {
    if (session === this.session) this.session = undefined;
    setTimeout(() => session.close().then(() => this.sessions.delete(session)), afterMs);
  }

  private update(tools: readonly Tool[], error: string | undefined): void {
    const same = JSON.stringify(tools) === JSON.stringify(this.tools);
    if (this.closed || (same && error === this.error)) return;
    if (!same) this.tools = tools;
    this.error = error;
    this.options.onChange();
  }
}

/** The ways to connect, in order. `legacy` is the 2025 handshake, with no question about the era first. */
function waysTo(endpoint: Endpoint): { endpoint: Endpoint; legacy: boolean }[] {
  // Some old processes exit when they are asked about the era.
  if (endpoint.transport === 'stdio') return [false, true].map((legacy) => ({ endpoint, legacy }));
  const other = endpoint.transport === 'sse' ? ('http' as const) : ('sse' as const);
  const transports = endpoint.guessed ? [endpoint.transport, other] : [endpoint.transport];
  return transports.map((transport) => ({ endpoint: { ...endpoint, transport }, legacy: transport === 'sse' }));
}

function suggestsAnotherWay(error: unknown): boolean {
  return wasCutOff(error) || [400, 404, 405, 406].includes(httpStatusOf(error) ?? 0);
}

/** The specification says 404 for a session that a server no longer has, and many servers say 400. */
function wasForgotten({ transport, options }: Session, error: unknown): boolean {
  const hasSession = options.endpoint.transport === 'sse' || ('sessionId' in transport && transport.sessionId);
  return Boolean(hasSession) && [400, 404].includes(httpStatusOf(error) ?? 0);
}
