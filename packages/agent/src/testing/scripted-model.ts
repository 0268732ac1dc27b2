import { AgentError, cancelled } from '../errors.ts';
import type { AssistantMessage, ToolCall } from '../messages/message.ts';
import type { Model, ModelReply, ModelRequest, ReplyListener } from '../model/model.ts';
import { pause } from '../run/cancellation.ts';

export interface ScriptedReply {
  reasoning?: string;
  text?: string;
  /** `arguments` as text is sent as it is, so it can be malformed. */
  calls?: { name: string; arguments?: object | string }[];
  truncated?: boolean;
  /** Thrown after the rest has streamed. */
  error?: Error;
}

export type Script = readonly (ScriptedReply | ((request: ModelRequest) => ScriptedReply | Promise<ScriptedReply>))[];

/** A model for tests: it streams the given replies in order, a few characters at a time, and keeps the requests. */
export class ScriptedModel implements Model {
  readonly requests: ModelRequest[] = [];
  private readonly script: Script;
  private readonly delayMs: number;

  constructor(script: Script, { delayMs = 0 }: { delayMs?: number } = {}) {
    this.script = script;
    this.delayMs = delayMs;
  }

  async reply(request: ModelRequest, listener: ReplyListener): Promise<ModelReply> {
    const number = this.requests.push(request);
    const entry = this.script[number - 1];
    if (!entry) throw new AgentError('provider_failed', `The script has no reply for request ${number}.`);
    const {
      reasoning,
      text = '',
      calls = [],
      truncated = false,
      error,
    } = typeof entry === 'function' ? await entry(request) : entry;
    let outputTokens = 0;

    const stream = async (whole: string, send: (piece: string) => void): Promise<void> => {
      for (const piece of whole.match(/.{1,4}/gsu) ?? []) {
        if (this.delayMs > 0) await pause(this.delayMs, request.signal);
        if (request.signal.aborted) throw cancelled();
        outputTokens++;
        send(piece);
      }
    };

    await stream(reasoning ?? '', (piece) => listener.onReasoning(piece));
    await stream(text, (piece) => listener.onText(piece));
    const toolCalls: ToolCall[] = [];
    for (const { name, arguments: args = {} } of calls) {
      const call = { id: `call_${number}_${toolCalls.length + 1}`, name, arguments: '' };
      toolCalls.push(call);
      listener.onToolCallStart(call);
      await stream(typeof args === 'string' ? args : JSON.stringify(args), (piece) => {
        call.arguments += piece;
        listener.onToolCallDelta(piece, call);
      });
    }
    if (error) throw error;

    const message: AssistantMessage = { role: 'assistant', content: text };
    if (reasoning) message.reasoning = reasoning;
    if (toolCalls.length > 0) message.toolCalls = toolCalls;
    return { message, truncated, usage: { inputTokens: 0, outputTokens, cachedTokens: 0 } };
  }
}
