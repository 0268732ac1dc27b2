import type { AssistantMessage, ToolCall } from '../messages/message.ts';
import type { CallFragment, Chunk, Delta, ReasoningDetail, WireUsage } from './chunk.ts';
import type { ModelReply, ReplyListener, Usage } from './model.ts';
import { ThinkTags } from './think-tags.ts';

/** Assembles a reply from chunks, and tells the listener of each piece as it comes. */
export class ReplyBuilder {
  finishReason: string | undefined;
  private readonly listener: ReplyListener;
  private content = '';
  private reasoning = '';
  private reasoningField: string | undefined;
  private readonly details: ReasoningDetail[] = [];
  private readonly calls: { index: number | undefined; wireId: string; call: ToolCall }[] = [];
  private usage: Usage = { inputTokens: 0, outputTokens: 0, cachedTokens: 0 };
  private readonly tags = new ThinkTags(
    (text) => {
      this.content += text;
      this.listener.onText(text);
    },
    (text) => this.addReasoning(text),
  );

  constructor(listener: ReplyListener) {
    this.listener = listener;
  }

  /** Whether the listener has heard anything, after which the request cannot be repeated unnoticed. */
  get started(): boolean {
    return this.content !== '' || this.reasoning !== '' || this.calls.length > 0;
  }

  add(chunk: Chunk): void {
    const choice = chunk.choices?.[0];
    const delta = choice?.delta ?? choice?.message;
    const usage = chunk.usage ?? choice?.usage;
    if (delta) this.addDelta(delta);
    if (usage) this.usage = toUsage(usage);
    if (choice?.finish_reason) this.finishReason = choice.finish_reason;
  }

  finish(source: string): ModelReply {
    this.tags.end();
    const message: AssistantMessage = { role: 'assistant', content: this.content };
    const toolCalls = this.calls.map(({ call }) => call).filter((call) => call.name);
    if (this.reasoning) message.reasoning = this.reasoning;
    if (toolCalls.length > 0) message.toolCalls = toolCalls;
    if (this.details.length > 0) message.echo = { source, reasoningDetails: this.details };
    else if (this.reasoningField) message.echo = { source, reasoningField: this.reasoningField };
    else if (toolCalls.some((call) => call.echo)) message.echo = { source };
    return { message, truncated: this.finishReason === 'length', usage: this.usage };
  }

  private addDelta(delta: Delta): void {
    const { content } = delta;
    const reasoning = delta.reasoning_content || delta.reasoning;
    if (reasoning) {
      this.reasoningField = delta.reasoning_content ? 'reasoning_content' : 'reasoning';
      this.addReasoning(reasoning);
    }
    if (delta.reasoning_details) for (const detail of delta.reasoning_details) this.addDetail(detail);
    if (Array.isArray(content)) {
      for (const part of content) {
        for (const thought of part.thinking ?? []) if (thought.text) this.addReasoning(thought.text);
        if (part.text) this.tags.push(part.text);
      }
    } else if (content) {
      this.tags.push(content);
    }
    if (delta.refusal) this.tags.push(delta.refusal);
    if (delta.tool_calls) for (const fragment of delta.tool_calls) this.addFragment(fragment);
  }

  private addReasoning(text: string): void {
    this.reasoning += text;
    this.listener.onReasoning(text);
  }

  /** A signature covers a whole block of reasoning, so the block's pieces go back joined. */
  private addDetail(detail: ReasoningDetail): void {
    const last = this.details[this.details.length - 1];
    if (!last || last.signature || last.type !== detail.type || last.index !== detail.index || 'data' in detail) {
      this.details.push({ ...detail });
      return;
    }
    if (detail.text) last.text = (last.text ?? '') + detail.text;
    if (detail.summary) last.summary = (last.summary ?? '') + detail.summary;
    if (detail.signature) last.signature = detail.signature;
  }

  private addFragment(fragment: CallFragment): void {
    const call = this.callFor(fragment);
    const name = fragment.function?.name;
    const written = fragment.function?.arguments ?? '';
    let text = typeof written === 'string' ? written : JSON.stringify(written);
    if (fragment.extra_content) call.echo = { extra_content: fragment.extra_content };
    if (name && !call.name) {
      // The listener hears of a call once it has a name, and then of any arguments that came before.
      text = call.arguments + text;
      Object.assign(call, { name, arguments: '' });
      this.listener.onToolCallStart(call);
    }
    call.arguments += text;
    if (text && call.name) this.listener.onToolCallDelta(text, call);
  }

  /** A new id or a new index starts a call. With neither to go by, a name does. */
  private callFor({ id, index: wireIndex, function: target }: CallFragment): ToolCall {
    const index = wireIndex ?? undefined;
    if (id || index !== undefined || !target?.name) {
      for (let at = this.calls.length - 1; at >= 0; at--) {
        const entry = this.calls[at];
        if (entry && (!id || id === entry.wireId) && (index === undefined || index === entry.index)) return entry.call;
      }
    }
    const usable = id && !this.calls.some(({ call }) => call.id === id);
    const call = { id: usable ? id : newCallId(), name: '', arguments: '' };
    this.calls.push({ index, wireId: id ?? '', call });
    return call;
  }
}

/** Nine letters and digits, the one form that every provider takes. */
export function newCallId(): string {
  return Math.random().toString(36).slice(2, 11).padEnd(9, '0');
}

function toUsage(usage: WireUsage): Usage {
  return {
    inputTokens: usage.prompt_tokens ?? 0,
    outputTokens: usage.completion_tokens ?? 0,
    cachedTokens:
      usage.prompt_tokens_details?.cached_tokens ?? usage.prompt_cache_hit_tokens ?? usage.cached_tokens ?? 0,
  };
}
