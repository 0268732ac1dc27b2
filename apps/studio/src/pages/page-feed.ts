import type { AgentEvent } from '@mortise/agent';
import { type Commit, listChanges } from '@mortise/agent/documents';
import { catalog } from '@mortise/materials/catalog';
import { PageDraft, type PageOperation, type WorkingCopy } from '@mortise/pages';
import type { StreamEvent } from '@mortise/server/api';
import { changedIds, type PageState, type Preview, withUndone } from './page-state.ts';

/** Folds one conversation's stream into the state of its page. */
export class PageFeed {
  private readonly copy: WorkingCopy;
  private readonly draft = new PageDraft({ catalog, isolatesCode: true });
  /** The conversation's run, while it runs. */
  private running: string | undefined;
  /** The nodes that agents have edited, and that the canvas has yet to be shown. */
  private edited: string[] = [];

  /** The canvas follows drafts as they are written, and leaves a person who scrolls away alone. */
  private drewDrafts = false;
  /** The turn whose changes are highlighted. */
  private highlighted: string | undefined;

  constructor(copy: WorkingCopy) {
    this.copy = copy;
  }

  /** For a change to the working copy that did not come from the stream. */
  redraw(state: PageState): PageState {
    const preview = (): Preview => {
      const drawn = this.draft.preview(this.copy);
      this.drewDrafts ||= drawn.draftIds.length > 0;
      return drawn;
    };
    return { ...state, page: this.copy.page, preview };
  }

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
    if (event.type === 'run_start') return this.withPreview({ ...state, changed: [] });
    return redraw ? this.withPreview(state) : state;
  }

  private acceptCommit(state: PageState, commit: Commit<PageOperation>): PageState {
    const { turn, undoes, restores, author, edits } = commit;
    const undone = undoes ? withUndone(state.undone, [undoes]) : state.undone;
    this.copy.follow(commit);
    const next = { ...state, undone, page: this.copy.page };
    if (restores !== undefined || (undoes && undoes === this.highlighted)) next.changed = [];
    if (turn && author.kind === 'agent') {
      const changes = listChanges('', edits);
      const wasFollowed = turn === this.running && this.drewDrafts;
      this.edited = changedIds(
        changes.filter(({ action }) => !wasFollowed || action !== 'added'),
        state.page,
      );
      const highlights = turn === this.highlighted ? state.changed : [];
      next.changed = [...new Set([...highlights, ...changedIds(changes, state.page)])];
      this.highlighted = turn;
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
    return this.redraw({ ...state, edited });
  }
}
