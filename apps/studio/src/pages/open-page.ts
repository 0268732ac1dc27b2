import { type Connection, type ConversationAddress, FrameStore, ServerConversation } from '@mortise/chat';
import { catalog } from '@mortise/materials/catalog';
import { emptyPage, type Version, WorkingCopy } from '@mortise/pages';
import type { PageDetail, StreamEvent } from '@mortise/server/api';
import type { Api } from '../api/api.ts';
import { LivePage } from '../bridge/live-page.ts';
import type { ChatSubject } from '../chat/subject.ts';
import { HandEdits } from '../editor/hand-edits.ts';
import { PageFeed } from './page-feed.ts';
import { blankPageState, changedIds, type PageState } from './page-state.ts';
import { selectedNodes } from './selection.ts';

let opened = 0;

/** One page and the conversation about it that is showing, kept in step with the server. */
export class OpenPage implements ChatSubject {
  readonly store: FrameStore<PageState>;
  /** Tells one opening from another, even before the page has an id. */
  readonly key = ++opened;
  readonly api: Api;
  readonly live: LivePage;
  readonly copy = new WorkingCopy({ document: emptyPage(), revision: 0 }, catalog);
  readonly edits = new HandEdits(this);
  /** Absent until a blank page's first request or edit creates it. */
  id: string | undefined;
  private readonly onListChanged: () => void;
  private feed = new PageFeed(this.copy);

  constructor(api: Api, id: string | undefined, conversationId: string | undefined, onListChanged: () => void) {
    this.api = api;
    this.id = id;
    this.live = new LivePage(api, () => this.id);
    this.onListChanged = onListChanged;
    this.store = new FrameStore(blankPageState(this.converse(conversationId), id === undefined ? 'live' : 'loading'));
  }

  get about(): { pageId: string } | undefined {
    return this.id === undefined ? undefined : { pageId: this.id };
  }

  openConversation(id?: string): void {
    this.close();
    this.update({ connection: 'loading', conversation: this.converse(id) });
  }

  async history(): Promise<Version[]> {
    return this.id === undefined ? [] : this.api.readHistory(this.id);
  }

  async viewVersion(version: Version): Promise<void> {
    const page = await this.api.readVersion(this.id as string, version.revision);
    this.update({ viewing: { version, preview: { page, draftIds: [] }, changed: changedIds(version.changes, page) } });
  }

  leaveVersion(): void {
    this.update({ viewing: undefined });
  }

  /** A blank page is created by its first edit. */
  async storedId(): Promise<string> {
    if (this.id !== undefined) return this.id;
    this.id = (await this.api.createPage()).id;
    this.openConversation();
    return this.id;
  }

  redraw(): void {
    this.store.set(this.feed.redraw(this.store.state));
  }

  clearChanged(): void {
    this.update({ changed: [] });
  }

  async undo(turn: string): Promise<void> {
    const { kept } = await this.api.undo(this.id as string, turn);
    this.update({ undone: { ...this.store.state.undone, [turn]: { kept } } });
  }

  select(selection: string[]): void {
    this.update({ selection });
  }

  dismissVisit(): void {
    this.update({ visit: undefined });
  }

  close(): void {
    this.store.state.conversation.close();
  }

  private converse(wanted: string | undefined): ServerConversation {
    const feed = new PageFeed(this.copy);
    this.feed = feed;
    const isShowing = (): boolean => this.store.state.conversation === conversation;
    const begin = (
      { id, page, revision, conversationId, catalog: ownCatalog = catalog }: PageDetail,
      chosen = conversationId,
    ): ConversationAddress => {
      this.id = id;
      if (isShowing()) {
        this.copy.catalog = ownCatalog;
        this.copy.load({ document: page, revision });
        this.redraw();
      }
      return { id: chosen, revision };
    };
    const conversation = new ServerConversation(this.api, {
      open: this.id === undefined ? undefined : this.load(this.id, wanted).then((loaded) => begin(...loaded)),
      start: () => this.api.createPage().then((detail) => begin(detail)),
      selection: () => selectedNodes(this.copy, this.store.state.selection).map((node) => node.id),
      onEvent: (event) => {
        const { state } = this.store;
        this.live.accept(event as StreamEvent, state.connection === 'live');
        this.store.set(feed.accept(state, event as StreamEvent));
        // A page is named by its first request, which is done by the time that the run reports a state.
        const isNews = event.event === 'agent' && event.data.type === 'state' && state.connection === 'live';
        if (isNews || event.event === 'synced') this.onListChanged();
      },
      onConnection: (connection: Connection, failure?: string) => {
        if (isShowing()) this.update({ connection, failure });
        if (connection === 'failed') this.onListChanged();
      },
    });
    return conversation;
  }

  /** An address may name a conversation that is gone, or is another page's. */
  private async load(id: string, wanted: string | undefined): Promise<[PageDetail, string | undefined]> {
    const summary = wanted === undefined ? undefined : this.api.readConversation(wanted).catch(() => undefined);
    const detail = await this.api.readPage(id);
    return [detail, (await summary)?.pageId === id ? wanted : undefined];
  }

  private update(change: Partial<PageState>): void {
    this.store.set({ ...this.store.state, ...change });
  }
}
