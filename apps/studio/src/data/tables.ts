import { type Change, messageOf } from '@mortise/agent';
import { FrameStore } from '@mortise/chat';
import type { DataAnswers, DataRequest } from '@mortise/pages';
import type * as Schema from '@mortise/server/tables';
import type { Api } from '../api/api.ts';

export interface TablesState {
  /** Absent until it has loaded. */
  list?: Schema.StoredTable[];
  failure?: string;
  /** The table that shows in place of the canvas. */
  open?: string;
  /** The turns that this person made in the open table, and those that undid them, the latest last. */
  undo: string[];
  redo: string[];
}

export type RowsQuery = Omit<Extract<DataRequest, { verb: 'list' }>, 'verb'>;

/** The workspace's tables, and what this person does to them. */
export class Tables {
  readonly store = new FrameStore<TablesState>({ undo: [], redo: [] });
  private readonly api: Api;
  /** Requests go one at a time, so that quick edits land in order and a read sees them all. */
  private queue: Promise<unknown> = Promise.resolve();
  private isRefreshDue = false;

  constructor(api: Api) {
    this.api = api;
  }

  open(name: string | undefined): void {
    if (name !== this.store.state.open) this.update({ open: name, undo: [], redo: [] });
  }

  /** Opens the table that a change was made to, or goes back to the canvas for any other. */
  reveal(change: Change | undefined): void {
    this.open(change?.document?.match(/^table:(.*)/)?.[1]);
  }

  /** Each answer is a new `list`, which is what makes the grid read its rows again. */
  readonly refresh = (): void => {
    if (this.isRefreshDue) return;
    this.isRefreshDue = true;
    this.inTurn(() => {
      this.isRefreshDue = false;
      return this.api.json<{ tables: Schema.StoredTable[] }>('GET', '/tables');
    }).then(
      ({ tables }) => this.update({ list: tables, failure: undefined }),
      (error) => this.update({ failure: messageOf(error) }),
    );
  };

  rows(query: RowsQuery): Promise<DataAnswers['list']> {
    return this.inTurn(() => this.api.json('POST', '/tables/query', { ...query, verb: 'list' }));
  }

  async edit(...ops: Schema.TableEdit[]): Promise<void> {
    await this.change(async () => this.remember(await this.api.json('POST', '/tables/edits', { ops })));
  }

  preview(request: Schema.ImportRequest): Promise<Schema.ImportResponse> {
    return this.api.json('POST', '/tables/import', { ...request, preview: true });
  }

  async import(request: Schema.ImportRequest): Promise<void> {
    await this.change(async () => this.remember(await this.api.json('POST', '/tables/import', request)));
  }

  async export(table: string): Promise<Blob> {
    return (await this.inTurn(() => this.api.request('GET', `/tables/${encodeURIComponent(table)}/csv`))).blob();
  }

  async history(): Promise<Schema.TableTurn[]> {
    return (await this.api.json<{ turns: Schema.TableTurn[] }>('GET', '/tables/history')).turns;
  }

  undoTurn(turn: string): Promise<Schema.TablesUndone> {
    return this.change(() => this.revert(turn));
  }

  /** Takes back the person's last edit, or their last undo. */
  step(from: 'undo' | 'redo'): Promise<Schema.TablesUndone | undefined> {
    const to = from === 'undo' ? 'redo' : 'undo';
    return this.change(async () => {
      const { [from]: turns, [to]: others } = this.store.state;
      const turn = turns.at(-1);
      if (turn === undefined) return undefined;
      const undone = await this.revert(turn);
      this.update({ [from]: turns.slice(0, -1), [to]: undone.changes.length > 0 ? [...others, undone.turn] : others });
      return undone;
    });
  }

  private revert(turn: string): Promise<Schema.TablesUndone> {
    return this.api.json('POST', '/tables/undo', { turn });
  }

  private remember({ turn, changes }: Schema.TablesChanged): void {
    if (changes.length > 0) this.update({ undo: [...this.store.state.undo, turn], redo: [] });
  }

  private change<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.inTurn(work).finally(this.refresh);
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  private update(change: Partial<TablesState>): void {
    this.store.set({ ...this.store.state, ...change });
  }
}
