import { type Event, EventType, type RunFinishedEvent, type RunFinishedOutcome } from '@ag-ui/core';
import type { AgentEvent, RunEnd, ToolActivity, ToolResult, Usage, WaitRequest } from '@mortise/agent';
import type { ClientRequest } from '../runs/client-turn.ts';
import { interruptFor } from './interrupts.ts';

/** What the run waits for. `id` names it as an interrupt. */
export interface Wait {
  id: string;
  request: WaitRequest;
  /** It is a call of one of the client's own tools. */
  isClients: boolean;
}

type Tasks = Extract<AgentEvent, { type: 'plan' }>['tasks'];
type Ids = Pick<RunFinishedEvent, 'threadId' | 'runId'>;

const INTERRUPTED = {
  code: 'interrupted',
  message: 'The run was cut off on the server. Its edits are kept. Send a message to go on.',
};

/**
 * A run's events in AG-UI's terms, where each stretch between two waits is a run of its own. The view depends on
 * nothing but the events, so any process can read a waiting run's log into a new one and go on from there.
 */
export class RunView {
  /** The client's id for the message that began the run. */
  requestId: string | undefined;
  wait: Wait | undefined;
  private readonly ids: Ids;
  private readonly conversationId: string;
  private out: Event[] = [];
  private turn = '';
  private clientTools = new Set<string>();
  private messageCount = 0;
  private reply = { id: '', hasCall: false };
  private open: { text?: string; reasoning?: string; call?: string } = {};
  /**
   * A client takes every call without a result for its own to answer. So only a reply's first call streams, and any
   * other is held here until it is due.
   */
  private readonly held = new Map<string, ToolActivity>();
  private tasks: Tasks = [];
  private reported: Usage = { inputTokens: 0, outputTokens: 0, cachedTokens: 0 };

  constructor(ids: Ids, conversationId: string) {
    this.ids = ids;
    this.conversationId = conversationId;
  }

  take(event: AgentEvent): Event[] {
    this.out = [];
    this.translate(event);
    return this.out;
  }

  /** Ends a stretch, by default with what the run waits for. */
  finished(outcome: RunFinishedOutcome = outcomeOf(this.wait)): RunFinishedEvent {
    return { type: EventType.RUN_FINISHED, ...this.ids, outcome };
  }

  private translate(event: AgentEvent): void {
    switch (event.type) {
      case 'run_start': {
        const { client } = event.request as ClientRequest;
        this.turn = event.runId;
        this.requestId = client?.messageId;
        this.clientTools = new Set(client?.tools.map(({ name }) => name));
        break;
      }
      case 'reply_start':
        this.closeAll();
        this.reply = { id: this.newId(), hasCall: false };
        break;
      case 'text':
        this.say(event.text);
        break;
      case 'reasoning':
        this.reason(event.text);
        break;
      case 'tool_call_start':
        if (event.by === 'runtime' || this.reply.hasCall) this.held.set(event.call.id, { ...event.call });
        else this.openCall(event.call, this.reply.id);
        this.reply.hasCall = true;
        break;
      case 'tool_call_delta': {
        const held = this.held.get(event.callId);
        if (held) held.arguments += event.fragment;
        else this.out.push({ type: EventType.TOOL_CALL_ARGS, toolCallId: event.callId, delta: event.fragment });
        break;
      }
      case 'tool_executing':
        this.wait = undefined;
        this.release(event.callId);
        break;
      case 'waiting':
        this.pause(event.request);
        break;
      case 'tool_call_end':
        this.endCall(event.result);
        break;
      case 'card':
        this.show(this.newId(), 'card', { ...event.card });
        break;
      case 'plan':
        this.showPlan(event.tasks);
        break;
      case 'task_status': {
        const { type: _, taskId, ...news } = event;
        this.showPlan(this.tasks.map((task) => (task.id === taskId ? { ...task, ...news } : task)));
        break;
      }
      case 'run_end':
        this.end(event);
        break;
      case 'state':
      case 'tool_progress':
      case 'message':
        break;
      default:
        event satisfies never;
    }
  }

  private say(delta: string): void {
    const messageId = this.reply.id;
    this.closeReasoning();
    if (!this.open.text) this.out.push({ type: EventType.TEXT_MESSAGE_START, messageId, role: 'assistant' });
    this.open.text = messageId;
    this.out.push({ type: EventType.TEXT_MESSAGE_CONTENT, messageId, delta });
  }

  private reason(delta: string): void {
    const messageId = this.open.reasoning ?? this.newId();
    if (!this.open.reasoning) {
      this.out.push(
        { type: EventType.REASONING_START, messageId },
        { type: EventType.REASONING_MESSAGE_START, messageId, role: 'reasoning' },
      );
    }
    this.open.reasoning = messageId;
    this.out.push({ type: EventType.REASONING_MESSAGE_CONTENT, messageId, delta });
  }

  private openCall({ id: toolCallId, name, arguments: delta }: ToolActivity, parentMessageId: string): void {
    this.closeReasoning();
    this.open.call = toolCallId;
    this.out.push({ type: EventType.TOOL_CALL_START, toolCallId, toolCallName: name, parentMessageId });
    if (delta) this.out.push({ type: EventType.TOOL_CALL_ARGS, toolCallId, delta });
  }

  /** The call is due, so the reply that made it is whole. */
  private release(callId: string): void {
    this.closeAll();
    const call = this.held.get(callId);
    if (!call) return;
    this.held.delete(callId);
    this.openCall(call, this.newId());
    this.closeAll();
  }

  private pause(request: WaitRequest): void {
    const { call, kind } = request;
    this.release(call.id);
    this.wait = { id: `${this.reply.id}.${call.id}.${kind}`, request, isClients: this.clientTools.has(call.name) };
    // An MCP server's form keeps its call in flight, so no `run_end` follows.
    if (kind === 'question' && request.question.server !== undefined) this.out.push(this.finished());
  }

  private endCall({ callId: toolCallId, name, text: content }: ToolResult): void {
    const clientAnswered = this.wait?.isClients && this.wait.request.call.id === toolCallId;
    this.wait = undefined;
    // One of the client's calls that was refused while it was held must not reach it: it might run it.
    if (clientAnswered || (this.clientTools.has(name) && this.held.delete(toolCallId))) return;
    this.release(toolCallId);
    this.out.push({ type: EventType.TOOL_CALL_RESULT, messageId: this.newId(), toolCallId, content });
  }

  private showPlan(tasks: Tasks): void {
    this.tasks = tasks;
    this.show(`${this.turn}.plan`, 'plan', { tasks });
  }

  private show(messageId: string, activityType: string, content: Record<string, unknown>): void {
    this.out.push({ type: EventType.ACTIVITY_SNAPSHOT, messageId, activityType, content });
  }

  private end({ status, error, changes, usage: total }: RunEnd): void {
    this.closeAll();
    const added = (count: keyof Usage): number => Math.max(0, total[count] - this.reported[count]);
    const usage = [
      {
        inputTokens: added('inputTokens'),
        outputTokens: added('outputTokens'),
        cachedInputTokens: added('cachedTokens'),
      },
    ];
    this.reported = total;
    if (status === 'failed' || status === 'interrupted') {
      this.out.push({ type: EventType.RUN_ERROR, ...(error ?? INTERRUPTED), usage });
    } else if (status === 'cancelled') {
      this.out.push({ ...this.finished({ type: 'cancelled' }), usage });
    } else {
      const result = { conversationId: this.conversationId, turn: this.turn, changes };
      this.out.push({ ...this.finished(), result, usage });
    }
  }

  private closeReasoning(): void {
    const messageId = this.open.reasoning;
    if (!messageId) return;
    this.open.reasoning = undefined;
    this.out.push({ type: EventType.REASONING_MESSAGE_END, messageId }, { type: EventType.REASONING_END, messageId });
  }

  private closeAll(): void {
    this.closeReasoning();
    const { text, call } = this.open;
    if (text) this.out.push({ type: EventType.TEXT_MESSAGE_END, messageId: text });
    if (call) this.out.push({ type: EventType.TOOL_CALL_END, toolCallId: call });
    this.open = {};
  }

  private newId(): string {
    return `${this.turn}.${++this.messageCount}`;
  }
}

function outcomeOf(wait: Wait | undefined): RunFinishedOutcome {
  if (!wait) return { type: 'success' };
  if (wait.isClients) return { type: 'success', pendingToolCallIds: [wait.request.call.id] };
  return { type: 'interrupt', interrupts: [interruptFor(wait.id, wait.request)] };
}
