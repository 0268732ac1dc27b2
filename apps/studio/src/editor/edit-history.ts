import { messageOf } from '@mortise/agent';
import { FrameStore, ServerRefusal } from '@mortise/chat';
import type { EditResponse, UndoResponse } from '@mortise/server/api';
import { randomName } from './new-nodes.ts';

const RETRY_MS = 2000;

/** What a history needs of the page or workflow that is edited. */
interface EditedDocument {
  revert(turn: string): Promise<UndoResponse>;
  /** The server has answered an edit, with the revision that holds it, or with none if it was refused. */
  settle(turn: string, revision?: number): void;
}

/** Something that the person did. It is committed under a name, by which it is undone, and redone under another. */
interface Step {
  turn: string;
  commit(turn: string): Promise<EditResponse>;
}

type EditProblem = { type: 'refused'; detail: string } | { type: 'kept' };

interface HistoryState {
  done: Step[];
  undone: Step[];
  /** The server cannot be reached, and edits are waiting for it. */
  isStalled: boolean;
  problem?: EditProblem;
}

/** A person's edits to one document: sent in order, and undone without touching anyone else's. */
export class EditHistory {
  readonly store = new FrameStore<HistoryState>({ done: [], undone: [], isStalled: false });
  private readonly document: EditedDocument;
  private queue = Promise.resolve();

  constructor(document: EditedDocument) {
    this.document = document;
  }

  /** Resolves once the server has answered every edit so far. */
  settled(): Promise<void> {
    return this.queue;
  }

  undo(): void {
    const { done, undone } = this.store.state;
    const step = done.at(-1);
    if (!step) return;
    this.update({ done: done.slice(0, -1), undone: [...undone, step], problem: undefined });
    this.send(step, async () => {
      const { kept } = await this.document.revert(step.turn);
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

  take(step: Step, undone: Step[] = []): void {
    this.update({ done: [...this.store.state.done, step], undone, problem: undefined });
    this.send(step, async () => {
      const { revision, changes } = await step.commit(step.turn);
      if (changes.length === 0) this.forget(step);
      this.document.settle(step.turn, revision);
    });
  }

  /** After all earlier requests, and again until the server answers. */
  private send(step: Step, request: () => Promise<void>): void {
    const warn = (event: Event): void => event.preventDefault();
    const attempt = async (): Promise<void> => {
      try {
        await request();
      } catch (error) {
        if (!(error instanceof ServerRefusal)) {
          this.update({ isStalled: true });
          return new Promise((retry) => setTimeout(retry, RETRY_MS)).then(attempt);
        }
        this.forget(step);
        this.document.settle(step.turn);
        this.refuse(messageOf(error));
      }
      removeEventListener('beforeunload', warn);
      if (this.store.state.isStalled) this.update({ isStalled: false });
    };
    addEventListener('beforeunload', warn);
    this.queue = this.queue.then(attempt);
  }

  private forget(step: Step): void {
    const others = (steps: Step[]): Step[] => steps.filter((other) => other !== step);
    this.update({ done: others(this.store.state.done), undone: others(this.store.state.undone) });
  }

  private update(change: Partial<HistoryState>): void {
    this.store.set({ ...this.store.state, ...change });
  }
}

export function newTurn(): string {
  return `hand-${randomName(12)}`;
}
