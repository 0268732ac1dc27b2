import type { CardRenderData } from '../cards/card.ts';
import { PartialJson } from '../json/partial-json.ts';
import type { AssistantMessage, ToolCall } from '../messages/message.ts';
import type { Question, RunContext, ToolResult, ValidCall } from '../tools/tool.ts';
import type { AgentEvent } from './events.ts';

/** A call as the callbacks see it: one object from its start to its end. */
export interface LiveToolCall extends ToolCall {
  /** The arguments so far, parsed. Reading it at every fragment still takes linear time. */
  readonly args: unknown;
  result?: ToolResult;
}

/** A callback that throws ends the run with the code `callback_failed`. */
export interface AgentRunCallbacks {
  onTextDelta?(text: string): unknown;
  onReasoningDelta?(text: string): unknown;
  onToolCallStart?(call: LiveToolCall): unknown;
  onToolCallDelta?(fragment: string, call: LiveToolCall): unknown;
  onToolCallEnd?(call: LiveToolCall & { result: ToolResult }): unknown;
  onCardReady?(card: CardRenderData): unknown;
  /** Called for every run that resolves. The request and this message alone are valid history. */
  onComplete?(finalMessage: AssistantMessage): unknown;
  onEvent?(event: AgentEvent): unknown;
  /** Without it, a run that needs approval resolves as `waiting`. */
  onApproval?(call: ValidCall): boolean | Promise<boolean>;
  /** Without it, or its answer, a run that asks a question resolves as `waiting`. */
  onQuestion?(question: Question, call: ValidCall): string | undefined | Promise<string | undefined>;
  signal?: AbortSignal;
  /** Reaches every tool. It is part of a waiting run's state, so keep it JSON or pass it to `resume` again. */
  context?: RunContext;
  /** Generated if absent. */
  runId?: string;
}

class StreamingCall implements LiveToolCall {
  id: string;
  name: string;
  arguments = '';
  result?: ToolResult;
  #json = new PartialJson();
  #unparsed = '';

  constructor(call: ToolCall) {
    this.id = call.id;
    this.name = call.name;
    this.add(call.arguments);
  }

  get args(): unknown {
    this.#json.push(this.#unparsed);
    this.#unparsed = '';
    return this.#json.value ?? {};
  }

  add(fragment: string): void {
    this.arguments += fragment;
    this.#unparsed += fragment;
  }
}

/** The specific callbacks as a view of the events. `pending` are calls that began before a pause. */
export function callbackView(callbacks: AgentRunCallbacks, pending: ToolCall[]): (event: AgentEvent) => unknown {
  const calls = new Map(pending.map((call) => [call.id, new StreamingCall(call)]));
  return (event) => {
    switch (event.type) {
      case 'text':
        return callbacks.onTextDelta?.(event.text);
      case 'reasoning':
        return callbacks.onReasoningDelta?.(event.text);
      case 'tool_call_start': {
        const call = new StreamingCall(event.call);
        // Following a long call's fragments has a cost, which only those who ask for them should pay.
        if (callbacks.onToolCallStart || callbacks.onToolCallDelta || callbacks.onToolCallEnd) calls.set(call.id, call);
        return callbacks.onToolCallStart?.(call);
      }
      case 'tool_call_delta': {
        const call = calls.get(event.callId);
        call?.add(event.fragment);
        return call && callbacks.onToolCallDelta?.(event.fragment, call);
      }
      case 'tool_call_end': {
        const call = calls.get(event.result.callId);
        return call && callbacks.onToolCallEnd?.(Object.assign(call, { result: event.result }));
      }
      case 'card':
        return callbacks.onCardReady?.(event.card);
      default:
        return undefined;
    }
  };
}
