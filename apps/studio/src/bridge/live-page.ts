import { FrameStore, type MortiseServer } from '@mortise/chat';
import type { DataBridge, DataRequest, WorkflowCall } from '@mortise/pages';
import type { StreamEvent } from '@mortise/server/api';
import { canEdit } from '../accounts/standing.ts';
import { PageInspector } from '../check/page-inspector.ts';
import { TableListeners } from './table-listeners.ts';

/** What the studio does for a page that runs: it fetches its rows, keeps them fresh, and inspects it for the agent. */
export class LivePage implements DataBridge {
  /** The address of its frame, which changes when the frame must load again. */
  readonly frameUrl: FrameStore<string>;
  private readonly listeners = new TableListeners();
  readonly subscribe = this.listeners.subscribe;
  private readonly api: MortiseServer;
  private readonly pageId: () => string | undefined;
  private readonly inspector: PageInspector;
  private readonly tablesAsked = new Set<string>();
  private loads = 0;

  /** The id is always the studio's own, and never anything that a frame said. */
  constructor(api: MortiseServer, pageId: () => string | undefined) {
    this.api = api;
    this.pageId = pageId;
    this.inspector = new PageInspector(api, this);
    this.frameUrl = new FrameStore(this.nextFrameUrl());
  }

  request(request: DataRequest): Promise<never> {
    this.tablesAsked.add(request.table);
    return this.api.json('POST', `${this.path()}/data`, request);
  }

  async runWorkflow(call: WorkflowCall): Promise<unknown> {
    return (await this.api.json<{ response?: unknown }>('POST', `${this.path()}/workflow`, call)).response;
  }

  /** `caughtUp` is false while the stream replays the past. */
  accept({ event, data }: StreamEvent | { event: 'table'; data: { table: string } }, caughtUp: boolean): void {
    if (event === 'agent') this.inspector.accept(data);
    if (event === 'table') this.listeners.announce(data.table);
    if (!caughtUp && event !== 'synced') return;
    if (canEdit()) this.inspector.answerDue();
    // A commit may grant what a draft was refused, and rows may have changed while the stream was down.
    if (event !== 'commit' && event !== 'synced') return;
    for (const table of this.tablesAsked) this.listeners.announce(table);
  }

  /** A frame gets its content security policy only as it loads. */
  reloadFrame(): void {
    this.frameUrl.set(this.nextFrameUrl());
  }

  private path(): string {
    return `/pages/${encodeURIComponent(this.pageId() ?? '')}`;
  }

  private nextFrameUrl(): string {
    return `/frame/?${new URLSearchParams({ page: this.pageId() ?? '', load: String(++this.loads) })}`;
  }
}
