import {
  type AgentEvent,
  type AgentRunCallbacks,
  type AgentRuntime,
  type Answer,
  emptyChat,
  messageOf,
  type RunResult,
  reduceChat,
  type Turn,
} from '@mortise/agent';
import type { ChatRequest, Conversation, ConversationState } from './conversation.ts';
import { abandon, type ConversationStorage, restore, type SavedTurn } from './saved-turn.ts';

/** A reload loses at most this much of an answer that is still arriving. */
const SAVE_INTERVAL_MS = 250;

/** A conversation with a runtime in this process. With `storage`, it survives a reload. */
export class RuntimeConversation implements Conversation {
  state: ConversationState;
  private readonly runtime: AgentRuntime;
  private readonly storage: ConversationStorage | undefined;
  private readonly listeners = new Set<() => void>();
  private readonly loaded: Promise<void>;
  /** In step with `state.chat.turns`. */
  private turns: SavedTurn[] = [];
  private run: { controller: AbortController; ended: Promise<void> } | undefined;
  private writes: Promise<void> = Promise.resolve();
  private saveTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(runtime: AgentRuntime, { storage }: { storage?: ConversationStorage } = {}) {
    this.runtime = runtime;
    this.storage = storage;
    this.state = { chat: emptyChat, loading: storage !== undefined };
    this.loaded = this.load();
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  async send(request: ChatRequest): Promise<void> {
    await this.loaded;
    await this.ask(request, this.turns.length);
  }

  async sendCardEvent(event: string): Promise<void> {
    await this.send({ content: this.runtime.handleCardEvent(event) });
  }

  async resend(turnId: string, request?: ChatRequest): Promise<void> {
    await this.loaded;
    const index = this.turns.findIndex(({ turn }) => turn.id === turnId);
    const original = this.turns[index]?.turn.request;
    if (!original) throw new Error('That message is no longer in the conversation.');
    await this.ask(request ?? original, index);
  }

  async answer(callId: string, answer: Answer): Promise<void> {
    await this.loaded;
    if (this.turns.at(-1)?.turn.end) await this.run?.ended;
    const waiting = this.turns.at(-1);
    const paused = waiting?.paused;
    if (!paused || waiting.turn.waitingFor?.call.id !== callId) throw new Error('Nothing waits for this answer.');
    await this.start(
      async (callbacks) => {
        await this.claim(waiting);
        return this.runtime.resume(paused, answer, callbacks).catch((error) => {
          // The answer was refused, so the turn still waits.
          if (this.turns.at(-1) === waiting) this.save();
          throw error;
        });
      },
      () => this.replaceLast({ ...waiting, messages: [...paused.messages], paused: undefined }),
    );
  }

  async stop(): Promise<void> {
    await this.loaded;
    this.run?.controller.abort();
    await this.run?.ended;
    this.endWait();
  }

  private async load(): Promise<void> {
    if (!this.storage) return;
    try {
      this.show((await this.storage.load()).map(restore).sort((a, b) => a.position - b.position));
    } catch (error) {
      this.update({ problem: `The saved conversation could not be read: ${messageOf(error)}` });
    }
    this.update({ loading: false });
  }

  /** Starts a turn that follows the first `kept` turns. The others go only once it has started. */
  private async ask({ content, images }: ChatRequest, kept: number): Promise<void> {
    if (this.turns.at(-1)?.turn.end && !this.state.pending) await this.run?.ended;
    const request = images?.length ? { content, images } : { content };
    await this.start(
      async (callbacks) => {
        this.update({ pending: request });
        const earlier = this.turns.slice(0, kept);
        const history = earlier.flatMap((saved) => (saved.paused ? abandon(saved, 'cancelled') : saved).messages);
        return this.runtime.run(request, history, callbacks);
      },
      () => {
        const dropped = this.turns.slice(kept).map(({ turn }) => turn.id);
        if (dropped.length === 0) return this.endWait();
        this.show(this.turns.slice(0, kept));
        this.write((storage) => storage.remove(dropped));
      },
    );
  }

  /** Resolves when the run has started, and rejects if it could not. */
  private start(begin: (callbacks: AgentRunCallbacks) => Promise<RunResult>, onStart: () => void): Promise<void> {
    if (this.run) throw new Error('The agent is still answering. Stop it first.');
    const controller = new AbortController();
    return new Promise((resolve, reject) => {
      let started = false;
      const onEvent = (event: AgentEvent): void => {
        if (event.type === 'run_start') onStart();
        started = true;
        this.accept(event);
        resolve();
      };
      // A run that fails after it has started says so in its last event.
      const ended = begin({ onEvent, signal: controller.signal })
        .catch((error) => reject(error))
        .then((result) => {
          this.run = undefined;
          const last = this.turns.at(-1);
          if (last && result) this.replaceLast({ ...last, messages: result.messages, paused: result.state });
          if (started) this.save();
          this.update({ pending: undefined });
        });
      this.run = { controller, ended };
    });
  }

  private accept(event: AgentEvent): void {
    const chat = reduceChat(this.state.chat, event);
    const index = chat.turns.length - 1;
    const { messages, position }: Omit<SavedTurn, 'turn'> = this.turns[index] ?? {
      messages: [],
      position: Math.max(Date.now(), (this.turns.at(-1)?.position ?? 0) + 1),
    };
    if (event.type === 'message') messages.push(event.message);
    this.turns[index] = { turn: chat.turns[index] as Turn, messages, position };
    this.update({ chat, pending: undefined });
    if (event.type === 'run_start' || event.type === 'tool_call_end') this.save();
    else if (this.storage) this.saveTimer ??= setTimeout(() => this.save(), SAVE_INTERVAL_MS);
  }

  /** Takes the wait out of the storage before its tool runs, or a reload or another tab would run it again. */
  private async claim(waiting: SavedTurn): Promise<void> {
    if (!this.storage) return;
    await this.writes;
    // A storage that fails has said so already, and must not hold the turn up as well.
    const stored = (await this.storage.load().catch(() => [])).find(({ turn }) => turn.id === waiting.turn.id);
    if (stored && !this.state.problem && JSON.stringify(stored.paused) !== JSON.stringify(waiting.paused)) {
      this.replaceLast(restore(stored));
      throw new Error('This was already answered in another tab.');
    }
    this.write((storage) => storage.save({ ...waiting, paused: undefined }));
    await this.writes;
  }

  private endWait(): void {
    const last = this.turns.at(-1);
    if (!last?.paused) return;
    this.replaceLast(abandon(last, 'cancelled'));
    this.save();
  }

  /** Saves the last turn, the only one that changes. */
  private save(): void {
    clearTimeout(this.saveTimer);
    this.saveTimer = undefined;
    const last = this.turns.at(-1);
    if (last) this.write((storage) => storage.save(last));
  }

  private write(action: (storage: ConversationStorage) => Promise<void>): void {
    const { storage } = this;
    if (!storage) return;
    this.writes = this.writes
      .then(() => action(storage))
      .catch((error) => this.update({ problem: `The conversation could not be saved: ${messageOf(error)}` }));
  }

  private replaceLast(saved: SavedTurn): void {
    this.show([...this.turns.slice(0, -1), saved]);
  }

  private show(turns: SavedTurn[]): void {
    this.turns = turns;
    this.update({ chat: { ...this.state.chat, turns: turns.map(({ turn }) => turn) } });
  }

  private update(change: Partial<ConversationState>): void {
    this.state = { ...this.state, ...change };
    for (const listener of this.listeners) listener();
  }
}
