import { foldNotes } from '../messages/fold-notes.ts';
import type { AgentMessage, AssistantMessage } from '../messages/message.ts';
import type { ModelRequest, ToolDefinition } from './model.ts';
import { portableSchema } from './portable-schema.ts';
import type { Quirks } from './providers.ts';

export interface BodySettings {
  model: string;
  quirks: Quirks;
  /** Names this provider and model in a message's `echo`, so that no other is sent what it cannot read. */
  source: string;
  temperature?: number;
  maxOutputTokens?: number;
  extraBody?: Record<string, unknown>;
}

/** Writes Chat Completions requests for one model. The tool list is serialised once, not for each call. */
export class RequestBody {
  private readonly settings: BodySettings;
  private readonly heads = new WeakMap<readonly ToolDefinition[], string>();

  constructor(settings: BodySettings) {
    this.settings = settings;
  }

  write({ systemPrompt, messages, tools }: ModelRequest): string {
    const head = this.heads.get(tools) ?? this.writeHead(tools);
    const wire = foldNotes(messages).map((message) => this.toWire(message));
    if (systemPrompt) wire.unshift({ role: 'system', content: systemPrompt });
    return `${head},"messages":${JSON.stringify(wire)}}`;
  }

  private writeHead(tools: readonly ToolDefinition[]): string {
    const { model, quirks, temperature, maxOutputTokens, extraBody } = this.settings;
    const withTools = tools.length > 0 && {
      tools: tools.map((tool) => ({
        ...tool,
        function: { ...tool.function, parameters: portableSchema(tool.function.parameters, quirks) },
      })),
      ...(quirks.bodyWithTools?.models?.test(model) !== false && quirks.bodyWithTools?.body),
    };
    const head = JSON.stringify({
      model,
      stream: true,
      stream_options: { include_usage: true },
      temperature,
      [quirks.outputLimit ?? 'max_tokens']: maxOutputTokens,
      ...quirks.body,
      ...withTools,
      ...extraBody,
    }).slice(0, -1);
    this.heads.set(tools, head);
    return head;
  }

  private toWire(message: AgentMessage): object {
    const { role, content } = message;
    if (role === 'assistant') return this.assistantToWire(message);
    if (role === 'tool') return { role, tool_call_id: message.toolCallId, content };
    if (role === 'system' || !message.images?.length) return { role, content };
    const images = message.images.map((url) => ({ type: 'image_url', image_url: { url } }));
    return { role, content: content ? [{ type: 'text', text: content }, ...images] : images };
  }

  private assistantToWire({ content, reasoning = '', toolCalls, echo }: AssistantMessage): object {
    const own = echo?.source === this.settings.source ? echo : undefined;
    const wire: Record<string, unknown> = {
      role: 'assistant',
      content,
      reasoning_details: own?.reasoningDetails,
      tool_calls: toolCalls?.map((call) => ({
        id: call.id,
        type: 'function',
        function: { name: call.name, arguments: call.arguments },
        ...(own && call.echo),
      })),
    };
    if (this.settings.quirks.needsReasoningContent) wire.reasoning_content = reasoning;
    // A model that thinks between calls needs its thoughts back. Those behind a finished answer only cost tokens.
    else if (toolCalls && typeof own?.reasoningField === 'string') wire[own.reasoningField] = reasoning;
    return wire;
  }
}
