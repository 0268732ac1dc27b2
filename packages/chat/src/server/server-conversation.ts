import { type Answer, type ChatState, emptyChat, messageOf, reduceChat } from '@mortise/agent';
import { cardEventMessage } from '@mortise/agent/cards';
import type { CardMcpAccess } from '../cards/card-props.ts';
import type { ChatRequest, Conversation, ConversationState } from '../conversation/conversation.ts';
import { followEvents } from './follow-events.ts';
import { conversationPath, type MortiseServer, ServerRefusal } from './mortise-server.ts';
import type { LoggedEvent, ServerEvent } from './protocol.ts';

export type Connection = 'loading' | 'live' | 'reconnecting' | 'failed';

/** A conversation on the server and, if it is about a page, the revision of that page that the host has. */
export interface ConversationAddress {
  id: string;
  revision?: number;
}

export interface ServerConversationOptions {
  /** The conversation to reopen. Without it, the first message starts one. */
  open?: ConversationAddress | Promise<ConversationAddress>;
  /** Remembers in this browser, under this name, which conversation was started, and reopens it. */
  storageKey?: string;
  /** Starts the conversation. By default it has no page. */
  start?(): Promise<ConversationAddress>;
  /** The ids of the page's selected nodes, which go with each message. */
  selection?(): string[];
  /** Gets all that the server sends, the page's commits included. */
  onEvent?(event: ServerEvent): void;
  /** For a host that shows a lost connection itself. Otherwise that is the state's `problem`. */
  onConnection?(connection: Connection, cause?: string): void;
}

const LOST = 'The connection to the server was lost. Reconnecting…';

/** A conversation that a Mortise server keeps and runs. Its turns go on through a reload or a lost connection. */
export class ServerConversation implements Conversation {
  state: ConversationState = { chat: emptyChat };
  readonly mcp: CardMcpAccess;
  /** Absent until the conversation is opened, or its first message starts it. */
  id: string | undefined;
  private readonly server: MortiseServer;
  private readonly options: ServerConversationOptions;
  private readonly listeners = new Set<() => void>();
  private readonly following = new AbortController();
  /** With every event so far. The state gets it only once the stored part has all arrived. */
  private chat = emptyChat;
  private connection: Connection = 'live';
  /** Resolves when the earlier turns have arrived, or cannot. */
  private opened: Promise<void> = Promise.resolve();
  private startingRun: Promise<string> | undefined;

  constructor(server: MortiseServer, options: ServerConversationOptions = {}) {
    this.server = server;
    this.options = options;
    this.mcp = server.cards.mcp;
    const remembered = options.open ? undefined : this.memory && localStorage.getItem(this.memory);
    const address = remembered ? { id: remembered } : options.open;
    if (!address) return;
    this.connection = 'loading';
    this.state = { chat: emptyChat, loading: true };
    this.opened = this.follow(address, Boolean(remembered));
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  send(request: ChatRequest): Promise<void> {
    return this.run(request, { message: request.content, images: request.images });
  }

  sendCardEvent(cardEvent: string): Promise<void> {
    return this.run({ content: cardEventMessage(cardEvent) }, { cardEvent });
  }

  resend(turnId: string, request?: ChatRequest): Promise<void> {
    const shown = request ?? this.chat.turns.find(({ id }) => id === turnId)?.request ?? { content: '' };
    return this.run(shown, { message: request?.content, images: request?.images, replaces: turnId });
  }

  continue(turnId: string, message: string): Promise<void> {
    return this.run({ content: message }, { message }, `/runs/${turnId}/continue`);
  }

  async answer(callId: string, answer: Answer): Promise<void> {
    await this.server.request('POST', `/runs/${this.chat.turns.at(-1)?.id}/answer`, { callId, answer });
  }

  async stop(): Promise<void> {
    // A run that failed to start needs no stopping, and `send` reports why.
    const runId = this.state.pending ? await this.startingRun?.catch(() => undefined) : this.chat.turns.at(-1)?.id;
    if (runId !== undefined) await this.server.request('POST', `/runs/${runId}/cancel`);
  }

  /** Stops following. A turn that runs goes on. */
  close(): void {
    this.following.abort();
  }

  private get memory(): string | undefined {
    return this.options.storageKey && `mortise-chat:${this.options.storageKey}`;
  }

  private async run(pending: ChatRequest, body: object, path?: string): Promise<void> {
    if (this.state.pending) throw new Error('The last message is still on its way.');
    this.update({ pending });
    this.startingRun = this.startRun({ ...body, selection: this.options.selection?.() }, path);
    try {
      await this.startingRun;
    } catch (error) {
      this.update({ pending: undefined });
      throw error;
    }
  }

  private async startRun(body: object, path?: string): Promise<string> {
    await this.opened;
    // Another tab may have started the conversation since this one opened.
    const remembered = this.id === undefined && this.memory && localStorage.getItem(this.memory);
    if (remembered && !this.options.open) await this.follow({ id: remembered }, true);
    if (this.id === undefined && this.connection !== 'failed') {
      const address = await (this.options.start?.() ?? this.server.startConversation());
      if (this.memory) localStorage.setItem(this.memory, address.id);
      await this.follow(address);
    }
    if (this.id === undefined || this.connection === 'failed') throw new Error('This conversation is not open.');
    return (await this.server.json<{ runId: string }>('POST', path ?? `${conversationPath(this.id)}/runs`, body)).runId;
  }

  /** A `remembered` conversation may have been deleted since, and then gives way to a new one. */
  private follow(address: ConversationAddress | Promise<ConversationAddress>, remembered = false): Promise<void> {
    return new Promise((opened) => {
      const had = { after: 0, revision: 0 };
      const onEvent = (event: ServerEvent): void => {
        if (event.event === 'agent') had.after = event.id;
        if (event.event === 'commit') had.revision = event.data.revision;
        this.accept(event);
        if (event.event === 'synced') opened();
      };
      const onBreak = (cause: unknown): void => {
        this.connect('reconnecting', cause ? messageOf(cause) : LOST);
        opened();
      };
      Promise.resolve(address)
        .then(({ id, revision = 0 }) => {
          this.id = id;
          had.revision = revision;
          const path = (): string => `${conversationPath(id)}/events?after=${had.after}&revision=${had.revision}`;
          return followEvents(this.server, { path, signal: this.following.signal, onEvent, onBreak });
        })
        .catch((error) => {
          if (remembered && error instanceof ServerRefusal && error.status === 404) return this.startOver();
          this.close();
          this.connect('failed', messageOf(error));
        })
        .finally(opened);
    });
  }

  private startOver(): void {
    this.id = undefined;
    this.chat = emptyChat;
    this.connect('live');
  }

  private accept(event: ServerEvent): void {
    if (event.event === 'synced') this.connect('live');
    if (event.event === 'agent') {
      this.chat = reduceLogged(this.chat, event.data);
      const started = event.data.type === 'run_start' && { pending: undefined };
      if (this.connection !== 'loading') this.update({ chat: this.chat, ...started });
    }
    this.options.onEvent?.(event);
  }

  private connect(connection: Connection, cause?: string): void {
    const { onConnection } = this.options;
    this.connection = connection;
    const abandoned = connection === 'failed' && { pending: undefined };
    this.update({ chat: this.chat, loading: false, problem: onConnection ? undefined : cause, ...abandoned });
    onConnection?.(connection, cause);
  }

  private update(change: Partial<ConversationState>): void {
    this.state = { ...this.state, ...change };
    for (const listener of this.listeners) listener();
  }
}

function reduceLogged(chat: ChatState, event: LoggedEvent): ChatState {
  const replaced = event.replaces === undefined ? -1 : chat.turns.findIndex(({ id }) => id === event.replaces);
  return reduceChat(replaced < 0 ? chat : { turns: chat.turns.slice(0, replaced) }, event);
}
