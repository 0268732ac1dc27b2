import type { AgentEvent, Question, ValidCall } from '@mortise/agent';
import type { RunLog } from '../store/event-writer.ts';

/** The forms of MCP servers. Their calls are in flight and cannot be stored, so the run goes on running meanwhile. */
export class OpenQuestions {
  private readonly log: RunLog;
  private readonly open = new Map<string, { event: AgentEvent; resolve(answer: string): void }>();

  constructor(log: RunLog) {
    this.log = log;
  }

  ask(question: Question, call: ValidCall): Promise<string> {
    const event: AgentEvent = { type: 'waiting', request: { kind: 'question', call, question } };
    this.log(event);
    return new Promise((resolve) => this.open.set(call.id, { event, resolve }));
  }

  answer(callId: string, answer: string): void {
    this.open.get(callId)?.resolve(answer);
    this.open.delete(callId);
  }

  /** A chat drops its question when any call moves on, so one that is still open is put again. */
  follow(event: AgentEvent): void {
    if (event.type === 'tool_call_end') this.open.delete(event.result.callId);
    else if (event.type !== 'tool_executing') return;
    const [first] = this.open.values();
    if (first) this.log(first.event);
  }
}
