import { type AgentEvent, reduceChat } from '@mortise/agent';
import type { Commit } from '@mortise/agent/documents';
import { catalog } from '@mortise/materials/catalog';
import { applyCommit, PageDraft, type PageOperation } from '@mortise/pages';
import type { StreamEvent } from '@mortise/server/api';
import { type PageState, withUndone } from './page-state.ts';

/** Folds one conversation's stream into the state of its page. */
export class PageFeed {
  private readonly draft = new PageDraft(catalog);

  accept(state: PageState, { event, data }: StreamEvent): PageState {
    switch (event) {
      case 'agent':
        return this.acceptAgentEvent(state, data);
      case 'commit':
        return this.acceptCommit(state, data);
      case 'synced':
        return this.withPreview({ ...state, connection: 'live', undone: withUndone(state.undone, data.undone) });
    }
  }

  private acceptAgentEvent(state: PageState, event: AgentEvent): PageState {
    const pending = event.type === 'run_start' ? undefined : state.pending;
    const next = { ...state, pending, chat: reduceChat(state.chat, event) };
    const redraw = this.draft.accept(event) || event.type === 'tool_call_end' || event.type === 'run_end';
    return redraw ? this.withPreview(next) : next;
  }

  private acceptCommit(state: PageState, commit: Commit<PageOperation>): PageState {
    const undone = commit.undoes ? withUndone(state.undone, [commit.undoes]) : state.undone;
    const next = { ...state, undone, page: applyCommit(state.page, commit) };
    // Until its tool call ends, a commit's nodes are in the draft as well, and would be drawn twice.
    const turn = state.chat.turns.at(-1);
    return turn && !turn.end && turn.id === commit.turn ? next : this.withPreview(next);
  }

  /** Stored commits arrive ahead of their events, so the canvas waits while the stream catches up. */
  private withPreview(state: PageState): PageState {
    return state.connection === 'live' ? { ...state, preview: () => this.draft.preview(state.page) } : state;
  }
}
