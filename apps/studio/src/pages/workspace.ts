import { FrameStore } from '@mortise/chat';
import type { PageSummary } from '@mortise/server/api';
import type { Api } from '../api/api.ts';
import { OpenPage } from './open-page.ts';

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
    const id = new URLSearchParams(location.search).get('page') ?? pages[0]?.id;
    this.store = new FrameStore({ pages, open: this.connect(id) });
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

  private connect(id: string | undefined): OpenPage {
    showInAddress(id);
    return new OpenPage(this.api, id, () => {
      showInAddress(this.store.state.open.id);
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

function showInAddress(id: string | undefined): void {
  history.replaceState(null, '', id === undefined ? location.pathname : `?${new URLSearchParams({ page: id })}`);
}
