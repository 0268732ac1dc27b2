import { messageOf } from '@mortise/agent';
import { FrameStore, ServerRefusal } from '@mortise/chat';
import { EditRefused, type WorkingCopy } from '@mortise/pages';
import type { EditResponse } from '@mortise/server/api';
import type { Api } from '../api/api.ts';
import { randomName } from './new-nodes.ts';

const RETRY_MS = 2000;

/** What hand edits need of the open page. */
interface EditedPage {
  api: Api;
  copy: WorkingCopy;
  /** Creates the page if it is still blank. */
  storedId(): Promise<string>;
  redraw(): void;
}

/** Something that the person did. It is committed under a name, by which it is undone, and redone under another. */
interface Step {
  turn: string;
  commit(pageId: string, turn: string): Promise<EditResponse>;
}

type EditProblem = { type: 'refused'; detail: string } | { type: 'kept' };

interface HandEditsState {
  done: Step[];
  undone: Step[];
  /** The server cannot be reached, and edits are waiting for it. */
  isStalled: boolean;
  problem?: EditProblem;
}

/** A person's edits to one page: shown at once, sent in order, and undone without touching anyone else's. */
export class HandEdits {
  readonly store = new FrameStore<HandEditsState>({ done: [], undone: [], isStalled: false });
  private readonly page: EditedPage;
  private queue = Promise.resolve();

  constructor(page: EditedPage) {
    this.page = page;
  }

  /** Answers false if the edit is refused. */
  apply(ops: object[]): boolean {
    const turn = newTurn();
    try {
      if (!this.page.copy.propose(turn, ops)) return true;
    } catch (error) {
      if (!(error instanceof EditRefused)) throw error;
      this.refuse(error.message);
      return false;
    }
    this.page.redraw();
    this.take({ turn, commit: (pageId, turn) => this.page.api.editPage(pageId, ops, turn) }, []);
    return true;
  }

  restore(revision: number): void {
    this.take({ turn: newTurn(), commit: (pageId, turn) => this.page.api.restorePage(pageId, revision, turn) }, []);
  }

  undo(): void {
    const { done, undone } = this.store.state;
    const step = done.at(-1);
    if (!step) return;
    this.update({ done: done.slice(0, -1), undone: [...undone, step], problem: undefined });
    this.send(step, async (pageId) => {
      const { kept } = await this.page.api.undo(pageId, step.turn);
      if (kept.length === 0) return;
      this.forget(step);
      this.update({ problem: { type: 'kept' } });
    });
  }

  redo(): void {
    const { undone } = this.store.state;
    const step = undone.at(-1);
    if (step) this.take({ ...step, turn: newTurn() }, undone.slice(0, -1));
  }

  refuse(detail: string): void {
    this.update({ problem: { type: 'refused', detail } });
  }

  dismissProblem(): void {
    this.update({ problem: undefined });
  }

  private take(step: Step, undone: Step[]): void {
    this.update({ done: [...this.store.state.done, step], undone, problem: undefined });
    this.send(step, async (pageId) => {
      const { revision, changes } = await step.commit(pageId, step.turn);
      if (changes.length === 0) this.forget(step);
      this.settle(step, revision);
    });
  }

  /** After all earlier requests, and again until the server answers. */
  private send(step: Step, request: (pageId: string) => Promise<void>): void {
    const warn = (event: Event): void => event.preventDefault();
    const attempt = async (): Promise<void> => {
      try {
        await request(await this.page.storedId());
      } catch (error) {
        if (!(error instanceof ServerRefusal)) {
          this.update({ isStalled: true });
          return new Promise((retry) => setTimeout(retry, RETRY_MS)).then(attempt);
        }
        this.forget(step);
        this.settle(step);
        this.refuse(messageOf(error));
      }
      removeEventListener('beforeunload', warn);
      if (this.store.state.isStalled) this.update({ isStalled: false });
    };
    addEventListener('beforeunload', warn);
    this.queue = this.queue.then(attempt);
  }

  private settle({ turn }: Step, revision?: number): void {
    const { copy } = this.page;
    const before = copy.page;
    copy.settle(turn, revision);
    if (copy.page !== before) this.page.redraw();
  }

  private forget(step: Step): void {
    const others = (steps: Step[]): Step[] => steps.filter((other) => other !== step);
    this.update({ done: others(this.store.state.done), undone: others(this.store.state.undone) });
  }

  private update(change: Partial<HandEditsState>): void {
    this.store.set({ ...this.store.state, ...change });
  }
}

function newTurn(): string {
  return `hand-${randomName(12)}`;
}
