import { messageOf } from '@mortise/agent';
import type { ConversationStorage, SavedTurn } from './saved-turn.ts';

/** A reload loses at most this much of an answer that is still arriving. */
const SAVE_INTERVAL_MS = 250;

/** Writes to a storage in order. A failure is reported and never thrown, so the chat goes on without it. */
export class TurnSaver {
  private readonly storage: ConversationStorage;
  private readonly onProblem: (problem: string) => void;
  private writes: Promise<void> = Promise.resolve();
  private due: SavedTurn | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private failed = false;

  constructor(storage: ConversationStorage, onProblem: (problem: string) => void) {
    this.storage = storage;
    this.onProblem = onProblem;
  }

  async load(): Promise<SavedTurn[]> {
    try {
      return (await this.storage.load()).sort((a, b) => a.position - b.position);
    } catch (error) {
      this.onProblem(`The saved conversation could not be read: ${messageOf(error)}`);
      return [];
    }
  }

  save(turn: SavedTurn): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.write(() => this.storage.save(turn));
  }

  /** For a turn that changes with every delta. */
  saveSoon(turn: SavedTurn): void {
    this.due = turn;
    this.timer ??= setTimeout(() => this.due && this.save(this.due), SAVE_INTERVAL_MS);
  }

  remove(turnIds: string[]): void {
    this.write(() => this.storage.remove(turnIds));
  }

  /**
   * Takes a turn's wait out of the storage before its tool runs, or a reload or another tab would run it again.
   * If another tab was first, answers the turn as that tab saved it.
   */
  async claim(waiting: SavedTurn): Promise<SavedTurn | undefined> {
    await this.writes;
    const stored = this.failed ? undefined : (await this.load()).find(({ turn }) => turn.id === waiting.turn.id);
    if (stored && JSON.stringify(stored.paused) !== JSON.stringify(waiting.paused)) return stored;
    this.save({ ...waiting, paused: undefined });
    await this.writes;
    return undefined;
  }

  private write(action: () => Promise<void>): void {
    this.writes = this.writes.then(action).catch((error) => {
      this.failed = true;
      this.onProblem(`The conversation could not be saved: ${messageOf(error)}`);
    });
  }
}
