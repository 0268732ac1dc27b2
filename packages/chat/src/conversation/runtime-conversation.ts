import {
  type AgentEvent,
  type AgentRunCallbacks,
  type AgentRuntime,
  type Answer,
  askUser,
  emptyChat,
  type RunResult,
  reduceChat,
  type Turn,
  type WaitRequest,
} from '@mortise/agent';
import type { CardMcpAccess } from '../cards/card-props.ts';
import type { ChatRequest, Conversation, ConversationState } from './conversation.ts';
import { abandon, type ConversationStorage, restore, type SavedTurn } from './saved-turn.ts';
import { TurnSaver } from './turn-saver.ts';

/** An `AgentRuntime`, or something that stands in front of one. */
export type ConversationRuntime = Pick<AgentRuntime, 'run' | 'resume' | 'initialize' | 'handleCardEvent' | 'mcp'>;

/** A conversation with a runtime in this process. With `storage`, it survives a reload. */
export class RuntimeConversation implements Conversation {
  state: ConversationState;
  readonly mcp: CardMcpAccess = {
    callTool: async (server, call) => (await this.servers()).callTool(server, call),
    readResource: async (server, uri) => (await this.servers()).readResource(server, uri),
  };
  private readonly runtime: ConversationRuntime;
  private readonly saver: TurnSaver | undefined;
  private readonly listeners = new Set<() => void>();
  private readonly loaded: Promise<void>;
  /** In step with `state.chat.turns`. */
  private turns: SavedTurn[] = [];
  private run: { controller: AbortController; ended: Promise<void> } | undefined;
  /** Questions from tools that are still running, such as an MCP server's. They are put one at a time. */
  private questions: { request: WaitRequest; resolve(text: string): void }[] = [];

  constructor(runtime: ConversationRuntime, { storage }: { storage?: ConversationStorage } = {}) {
    this.runtime = runtime;
    this.saver = storage && new TurnSaver(storage, (problem) => this.update({ problem }));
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
    if (this.questions[0]?.request.call.id === callId && typeof answer === 'string') {
      return this.questions.shift()?.resolve(answer);
    }
    if (this.turns.at(-1)?.turn.end) await this.run?.ended;
    const waiting = this.turns.at(-1);
    const paused = waiting?.paused;
    if (!paused || waiting.turn.waitingFor?.call.id !== callId) throw new Error('Nothing waits for this answer.');
    await this.start(
      async (callbacks) => {
        const answered = await this.saver?.claim(waiting);
        if (answered) {
          this.replaceLast(restore(answered));
          throw new Error('This was already answered in another tab.');
        }
        return this.runtime.resume(paused, answer, callbacks).catch((error) => {
          // The answer was refused, so the turn still waits.
          if (this.turns.at(-1) === waiting) this.saver?.save(waiting);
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

  /** Ends the turn that runs or waits, and forgets every turn, in the storage too. */
  async clear(): Promise<void> {
    await this.stop();
    this.saver?.remove(this.turns.map(({ turn }) => turn.id));
    this.show([]);
  }

  private async load(): Promise<void> {
    if (!this.saver) return;
    this.show((await this.saver.load()).map(restore));
    this.update({ loading: false });
  }

  /** A stored card may need its server before any turn has made the runtime connect. */
  private async servers(): Promise<CardMcpAccess> {
    await this.runtime.initialize();
    if (!this.runtime.mcp) throw new Error('This runtime has no MCP servers.');
    return this.runtime.mcp.ready();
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
        this.saver?.remove(dropped);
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
      const ended = begin({
        onEvent,
        onQuestion: (question, call) => this.put({ kind: 'question', question, call }) as Promise<string | undefined>,
        signal: controller.signal,
      })
        .catch((error) => reject(error))
        .then((result) => {
          this.run = undefined;
          if (started) this.finish(result || undefined);
          this.update({ pending: undefined });
        });
      this.run = { controller, ended };
    });
  }

  /** `ask_user` is left unanswered, which pauses the run as data that a reload keeps. Other tools cannot pause. */
  private put(request: WaitRequest): Promise<string | undefined> {
    return new Promise((resolve) => {
      if (request.call.name === askUser.name) return resolve(undefined);
      this.questions.push({ request, resolve });
      this.accept({ type: 'waiting', request });
    });
  }

  private accept(event: AgentEvent): void {
    if (event.type === 'run_end') this.questions = [];
    if (event.type === 'tool_call_end') {
      this.questions = this.questions.filter(({ request }) => request.call.id !== event.result.callId);
    }
    let chat = reduceChat(this.state.chat, event);
    // Calls that run side by side would otherwise hide each other's questions.
    if (this.questions[0]) chat = reduceChat(chat, { type: 'waiting', request: this.questions[0].request });

    const index = chat.turns.length - 1;
    const { messages, position }: Omit<SavedTurn, 'turn'> = this.turns[index] ?? {
      messages: [],
      position: Math.max(Date.now(), (this.turns.at(-1)?.position ?? 0) + 1),
    };
    if (event.type === 'message') messages.push(event.message);
    const saved = { turn: chat.turns[index] as Turn, messages, position };
    this.turns[index] = saved;
    this.update({ chat, pending: undefined });
    if (event.type === 'run_start' || event.type === 'tool_call_end') this.saver?.save(saved);
    else this.saver?.saveSoon(saved);
  }

  /** A failed run has no result, and keeps the messages that its events gave. */
  private finish(result: RunResult | undefined): void {
    const last = this.turns.at(-1) as SavedTurn;
    const { messages = last.messages, state: paused, waitingFor } = result ?? {};
    // Of several calls that wait, the result names the one that an answer goes to.
    this.keep({ ...last, turn: { ...last.turn, waitingFor }, messages, paused });
  }

  private endWait(): void {
    const last = this.turns.at(-1);
    if (last?.paused) this.keep(abandon(last, 'cancelled'));
  }

  private keep(last: SavedTurn): void {
    this.replaceLast(last);
    this.saver?.save(last);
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
