import type { AgentEvent } from '@mortise/agent';
import { PageDraft } from '@mortise/pages';
import type { Designer } from './designer.ts';

const LEAST_PAUSE_MS = 30;

/** Keeps a designer's canvas in step with the edits that one run is writing. */
export class LiveDraft {
  private readonly designer: Designer;
  private readonly pageId: string;
  private readonly draft: PageDraft;
  private readonly stopWatching: () => void;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private pauseMs = 0;
  private isShown = false;
  private isOver = false;

  constructor(designer: Designer, pageId: string) {
    this.designer = designer;
    this.pageId = pageId;
    this.draft = new PageDraft(designer, pageId);
    this.stopWatching = designer.watch(pageId, () => this.isShown && this.drawSoon());
  }

  accept(event: AgentEvent): void {
    if (this.draft.accept(event)) this.drawSoon();
  }

  end(): void {
    this.isOver = true;
    clearTimeout(this.timer);
    this.stopWatching();
    if (this.isShown) this.designer.showDraft?.(this.pageId, undefined);
  }

  private drawSoon(): void {
    this.timer ??= setTimeout(() => void this.draw(), this.pauseMs);
  }

  private async draw(): Promise<void> {
    const started = performance.now();
    // If the page has been closed, the edit tool will say so.
    const snapshot = await this.designer.read(this.pageId).catch(() => undefined);
    this.timer = undefined;
    if (!snapshot || this.isOver) return;
    const committed = snapshot.document;
    const preview = this.draft.preview(committed);
    const draft = preview.page === committed ? undefined : { ...preview, committed };
    if (draft || this.isShown) this.designer.showDraft?.(this.pageId, draft);
    this.isShown = draft !== undefined;
    // A designer may redraw its whole page for a draft. However long that takes, most of the time stays the person's.
    this.pauseMs = Math.max(LEAST_PAUSE_MS, 2 * (performance.now() - started));
  }
}
