import { emptyChat, messageOf } from '@mortise/agent';
import { FrameStore } from '@mortise/chat';
import type { PageDetail, StreamEvent } from '@mortise/server/api';
import type { Api } from '../api/api.ts';
import { followEvents } from '../api/follow-events.ts';
import { PageFeed } from './page-feed.ts';
import { blankPageState, type PageState } from './page-state.ts';
import { selectedNodes } from './selection.ts';

let opened = 0;

/** One page and its current conversation, kept in step with the server. */
export class OpenPage {
  readonly store = new FrameStore(blankPageState());
  /** Tells one opening from another, even before the page has an id. */
  readonly key = ++opened;
  /** Absent until a blank page's first request creates it. */
  id: string | undefined;
  private readonly api: Api;
  private readonly onListChanged: () => void;
  private conversationId: Promise<string> | undefined;
  private startingRun: Promise<string> | undefined;
  private following = new AbortController();
  private closed = false;

  constructor(api: Api, id: string | undefined, onListChanged: () => void) {
    this.api = api;
    this.id = id;
    this.onListChanged = onListChanged;
    if (id !== undefined) this.load(id);
  }

  /** Resolves once the server has accepted the message. */
  async send(message: string): Promise<void> {
    this.update({ pending: message });
    this.startingRun = this.startRun(message);
    try {
      await this.startingRun;
    } catch (error) {
      this.update({ pending: undefined });
      throw error;
    } finally {
      this.onListChanged();
    }
  }

  async stop(): Promise<void> {
    const { chat, pending } = this.store.state;
    // A run that failed to start needs no stopping, and `send` reports why.
    const runId = pending === undefined ? chat.turns.at(-1)?.id : await this.startingRun?.catch(() => undefined);
    if (runId !== undefined) await this.api.cancelRun(runId);
  }

  async undo(runId: string): Promise<void> {
    const { kept } = await this.api.undoRun(runId);
    this.update({ undone: { ...this.store.state.undone, [runId]: { kept } } });
  }

  select(selection: string[]): void {
    this.update({ selection });
  }

  async startConversation(): Promise<void> {
    if (this.id === undefined) return;
    await this.api.startConversation(this.id);
    this.load(this.id);
  }

  close(): void {
    this.closed = true;
    this.following.abort();
  }

  private async startRun(message: string): Promise<string> {
    const selection = selectedNodes(this.store.state).map((node) => node.id);
    const conversationId = await (this.conversationId ?? this.create());
    return (await this.api.startRun(conversationId, { message, selection })).runId;
  }

  private async create(): Promise<string> {
    const detail = await this.api.createPage();
    this.id = detail.id;
    this.conversationId = Promise.resolve(this.follow(detail));
    return detail.conversationId;
  }

  private load(id: string): void {
    this.following.abort();
    this.update({ connection: 'loading' });
    this.conversationId = this.api.readPage(id).then((detail) => this.follow(detail));
    this.conversationId.catch((error) => this.fail(error));
  }

  private follow({ page, revision, conversationId }: PageDetail): string {
    if (this.closed) return conversationId;
    this.following = new AbortController();
    this.update({ page, chat: emptyChat });
    const feed = new PageFeed();
    const onEvent = (event: StreamEvent): void => {
      const wasLive = this.store.state.connection === 'live';
      this.store.set(feed.accept(this.store.state, event));
      if (wasLive && event.event === 'agent' && event.data.type === 'run_end') this.onListChanged();
    };
    const onBreak = (): void => this.update({ connection: 'reconnecting' });
    followEvents(this.api, { conversationId, revision, signal: this.following.signal, onEvent, onBreak }).catch(
      (error) => this.fail(error),
    );
    return conversationId;
  }

  private fail(error: unknown): void {
    this.following.abort();
    this.update({ connection: 'failed', failure: messageOf(error), pending: undefined });
    this.onListChanged();
  }

  private update(change: Partial<PageState>): void {
    this.store.set({ ...this.store.state, ...change });
  }
}
