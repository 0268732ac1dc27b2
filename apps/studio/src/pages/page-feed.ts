import type { AgentEvent } from '@mortise/agent';
import { type Commit, listChanges } from '@mortise/agent/documents';
import { catalog } from '@mortise/materials/catalog';
import { applyCommit, PageDraft, type PageOperation } from '@mortise/pages';
import type { StreamEvent } from '@mortise/server/api';
import { type PageState, type Preview, withUndone } from './page-state.ts';

/** Folds one conversation's stream into the state of its page. */
export class PageFeed {
  private readonly draft = new PageDraft(catalog);
  /** The conversation's run, while it runs. */
  private running: string | undefined;
  /** The nodes that agents have edited, and that the canvas has yet to be shown. */
  private edited: string[] = [];

  /** The canvas follows drafts as they are written, and leaves a person who scrolls away alone. */
  private drewDrafts = false;

  accept(state: PageState, { event, data }: StreamEvent): PageState {
    switch (event) {
      case 'table':
        return state;
      case 'agent':
        return this.acceptAgentEvent(state, data);
      case 'commit':
        return this.acceptCommit(state, data);
      case 'synced':
        return this.withPreview({ ...state, undone: withUndone(state.undone, data.undone) });
    }
  }

  private acceptAgentEvent(state: PageState, event: AgentEvent): PageState {
    if (event.type === 'run_start') this.running = event.runId;
    if (event.type === 'run_end') this.running = undefined;
    if (event.type === 'reply_start') this.drewDrafts = false;
    const redraw = this.draft.accept(event) || event.type === 'tool_call_end' || event.type === 'run_end';
    return redraw ? this.withPreview(state) : state;
  }

  private acceptCommit(state: PageState, commit: Commit<PageOperation>): PageState {
    const { turn, undoes, author, edits } = commit;
    const undone = undoes ? withUndone(state.undone, [undoes]) : state.undone;
    const next = { ...state, undone, page: applyCommit(state.page, commit) };
    if (turn) {
      const changes = listChanges('', edits);
      const passed = ['removed', turn === this.running && this.drewDrafts && 'added'];
      this.edited = changes.flatMap(({ action, id }) => (!passed.includes(action) && id !== state.page.id && id) || []);
      const earlier = state.visit?.client === author.name ? state.visit?.changes : undefined;
      if (author.name) next.visit = { client: author.name, changes: (earlier ?? 0) + changes.length };
    }
    // Until its tool call ends, a commit's nodes are in the draft as well, and would be drawn twice.
    return turn && turn === this.running ? next : this.withPreview(next);
  }

  /** Stored commits arrive ahead of their events, so the canvas waits while the stream catches up. */
  private withPreview(state: PageState): PageState {
    if (state.connection !== 'live') return state;
    const edited = this.edited.length > 0 ? this.edited : state.edited;
    this.edited = [];
    const preview = (): Preview => {
      const drawn = this.draft.preview(state.page);
      this.drewDrafts ||= drawn.draftIds.length > 0;
      return drawn;
    };
    return { ...state, edited, preview };
  }
}
