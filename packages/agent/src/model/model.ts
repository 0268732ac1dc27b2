import type { AgentMessage, AssistantMessage, ToolCall } from '../messages/message.ts';

export type JsonSchema = { [keyword: string]: unknown };

/** A tool as a model sees it, in the function-calling format. */
export interface ToolDefinition {
  type: 'function';
  function: { name: string; description: string; parameters: JsonSchema };
}

export interface Usage {
  inputTokens: number;
  outputTokens: number;
  /** The part of `inputTokens` that the provider read from its cache. */
  cachedTokens: number;
}

export interface ModelRequest {
  systemPrompt: string;
  messages: readonly AgentMessage[];
  /** The same array for as long as the tools are the same, so a model may cache work by its identity. */
  tools: readonly ToolDefinition[];
  signal: AbortSignal;
}

/** Called synchronously as a reply arrives. A `call` is the object that ends up in the reply. */
export interface ReplyListener {
  onText(text: string): void;
  onReasoning(text: string): void;
  onToolCallStart(call: ToolCall): void;
  onToolCallDelta(fragment: string, call: ToolCall): void;
}

export interface ModelReply {
  message: AssistantMessage;
  /** The output limit cut the reply short, so its last tool call must not run. */
  truncated: boolean;
  usage: Usage;
}

/** Anything that can continue a conversation. `reply` rejects with an `AgentError`, and promptly on abort. */
export interface Model {
  /** The size of the context window, if known. */
  readonly contextTokens?: number;
  reply(request: ModelRequest, listener: ReplyListener): Promise<ModelReply>;
}
