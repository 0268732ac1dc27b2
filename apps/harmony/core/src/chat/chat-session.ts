import { type AgentRuntime, messageOf, type Turn } from '@mortise/agent';
import { RuntimeConversation } from '@mortise/chat/conversation';
import type { ChatRow, ChatView } from '../api.js';
import { turnFiles } from '../device/turn-files.ts';
import { labels } from '../language.ts';
import { requestRow, type TurnActions, turnRows, typingRow } from './turn-rows.ts';

/** A fast model sends hundreds of deltas a second, and laying out each would starve the UI thread. */
const DRAW_INTERVAL_MS = 50;

/** The web chat's conversation, as rows. */
export class ChatSession {
  private readonly conversation: RuntimeConversation;
  private readonly listeners = new Set<() => void>();
  /** The rows of earlier turns, which change only with the language. */
  private settled = { labels, rows: new WeakMap<Turn, ChatRow[]>() };
  private problem = '';
  private due = false;
  private readonly actions: TurnActions = {
    answer: (callId, answer) => this.attempt(labels.notAnswered, () => this.conversation.answer(callId, answer)),
    retry: (turnId) => this.attempt(labels.notSent, () => this.conversation.resend(turnId)),
  };

  constructor(runtime: AgentRuntime, name?: string) {
    const storage = name === undefined ? undefined : turnFiles(name, (problem) => this.report(problem));
    this.conversation = new RuntimeConversation(runtime, { storage });
    this.conversation.subscribe(() => this.drawSoon());
  }

  view(): ChatView {
    const { chat, pending, loading = false, problem = '' } = this.conversation.state;
    const last = chat.turns.at(-1);
    const rows = chat.turns.flatMap((turn) =>
      turn === last && !pending ? turnRows(turn, this.actions) : this.rowsOf(turn),
    );
    if (pending) rows.push(requestRow('pending', pending.content), typingRow('pending'));
    const busy = pending !== undefined || (last !== undefined && !last.end);
    return { rows, busy, loading, problem: this.problem || problem };
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  send(text: string): Promise<boolean> {
    return this.attempt(labels.notSent, () => this.conversation.send({ content: text }));
  }

  sendCardEvent(event: string): Promise<boolean> {
    return this.attempt(labels.notSent, () => this.conversation.sendCardEvent(event));
  }

  stop(): Promise<boolean> {
    return this.attempt(labels.notStopped, () => this.conversation.stop());
  }

  clear(): Promise<boolean> {
    return this.attempt(labels.failed, () => this.conversation.clear());
  }

  private rowsOf(turn: Turn): ChatRow[] {
    if (this.settled.labels !== labels) this.settled = { labels, rows: new WeakMap() };
    const rows = this.settled.rows.get(turn) ?? turnRows(turn);
    this.settled.rows.set(turn, rows);
    return rows;
  }

  private async attempt(refusal: string, action: () => Promise<void>): Promise<boolean> {
    this.report('');
    try {
      await action();
      return true;
    } catch (error) {
      this.report(`${refusal}\n${messageOf(error)}`);
      return false;
    }
  }

  private report(problem: string): void {
    this.problem = problem;
    this.drawSoon();
  }

  /** Later changes do not put the timer off, so a stream that never pauses is still drawn. */
  private drawSoon(): void {
    if (this.due) return;
    this.due = true;
    setTimeout(() => {
      this.due = false;
      for (const listener of this.listeners) listener();
    }, DRAW_INTERVAL_MS);
  }
}
