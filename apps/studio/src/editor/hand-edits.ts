import { EditRefused, type WorkingCopy } from '@mortise/pages';
import type { UndoResponse } from '@mortise/server/api';
import type { Api } from '../api/api.ts';
import { EditHistory, newTurn } from './edit-history.ts';

/** What hand edits need of the open page. */
interface EditedPage {
  api: Api;
  copy: WorkingCopy;
  /** Creates the page if it is still blank. */
  storedId(): Promise<string>;
  redraw(): void;
}

/** A person's edits to one page, which show at once. */
export class HandEdits extends EditHistory {
  private readonly page: EditedPage;

  constructor(page: EditedPage) {
    super({
      revert: async (turn: string): Promise<UndoResponse> => page.api.undo(await page.storedId(), turn),
      settle(turn: string, revision?: number): void {
        const before = page.copy.page;
        page.copy.settle(turn, revision);
        if (page.copy.page !== before) page.redraw();
      },
    });
    this.page = page;
  }

  /** Answers false if the edit is refused. */
  apply(ops: object[]): boolean {
    const { page } = this;
    const turn = newTurn();
    try {
      if (!page.copy.propose(turn, ops)) return true;
    } catch (error) {
      if (!(error instanceof EditRefused)) throw error;
      this.refuse(error.message);
      return false;
    }
    page.redraw();
    this.take({ turn, commit: async (turn) => page.api.editPage(await page.storedId(), ops, turn) });
    return true;
  }

  restore(revision: number): void {
    const { page } = this;
    this.take({ turn: newTurn(), commit: async (turn) => page.api.restorePage(await page.storedId(), revision, turn) });
  }
}
