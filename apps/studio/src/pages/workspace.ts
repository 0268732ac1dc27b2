import { FrameStore } from '@mortise/chat';
import type { NamedFile, PageSummary } from '@mortise/server/api';
import type { Api } from '../api/api.ts';
import { showInAddress } from '../shell/address.ts';
import { OpenPage } from './open-page.ts';

const WATCH_MS = 3000;

interface WorkspaceState {
  pages: PageSummary[];
  open: OpenPage;
}

/** The list of pages, and which of them is open. The address holds that choice, so it survives a reload. */
export class Workspace {
  readonly store: FrameStore<WorkspaceState>;
  private readonly api: Api;
  private refreshes = 0;

  constructor(api: Api, pages: PageSummary[]) {
    this.api = api;
    const address = new URLSearchParams(location.search);
    const open = this.connect(address.get('page') ?? pages[0]?.id, address.get('conversation') ?? undefined);
    this.store = new FrameStore({ pages, open });
  }

  /** With no id, opens a blank page that is created by its first request. */
  open(id: string | undefined): void {
    this.store.state.open.close();
    this.store.set({ ...this.store.state, open: this.connect(id) });
  }

  async create(): Promise<void> {
    const { id } = await this.api.createPage();
    this.open(id);
    await this.refresh();
  }

  async import(file: NamedFile, materials?: NamedFile): Promise<void> {
    this.open((await this.api.importPage(file, materials)).id);
    await this.refresh();
  }

  async rename(id: string, name: string): Promise<void> {
    await this.api.renamePage(id, name);
    await this.refresh();
  }

  async delete(id: string): Promise<void> {
    await this.api.deletePage(id);
    const pages = this.store.state.pages.filter((page) => page.id !== id);
    this.store.set({ ...this.store.state, pages });
    if (this.store.state.open.id === id) this.open(pages[0]?.id);
  }

  /** Picks up the pages that an MCP client or another tab makes. Answers the function that stops it. */
  watch(): () => void {
    const look = async (): Promise<void> => {
      if ((await this.api.lastChangedPage())?.id !== this.store.state.pages[0]?.id) await this.refresh();
    };
    const timer = setInterval(() => document.hidden || look().catch(() => {}), WATCH_MS);
    return () => clearInterval(timer);
  }

  private connect(id: string | undefined, conversationId?: string): OpenPage {
    showInAddress({ page: id, conversation: conversationId });
    return new OpenPage(this.api, id, conversationId, () => {
      const { open } = this.store.state;
      showInAddress({ page: open.id, conversation: open.store.state.conversation.id });
      // The list is only stale if this fails, and the open page reports a lost server.
      this.refresh().catch(() => {});
    });
  }

  private async refresh(): Promise<void> {
    const refresh = ++this.refreshes;
    const pages = await this.api.listPages();
    if (refresh === this.refreshes) this.store.set({ ...this.store.state, pages });
  }
}
