import { platform as defaultPlatform } from '#platform';
import type { AgentMessage } from '../messages/message.ts';
import type { Platform } from '../platform/platform.ts';
import { Cancellation } from '../run/cancellation.ts';
import { type Endpoint, type EndpointConfig, resolveEndpoint } from './endpoint.ts';
import { exchange } from './exchange.ts';
import type { Model, ModelReply, ModelRequest, ReplyListener, ToolDefinition } from './model.ts';
import { type Attempt, type FaultOptions, withRetries } from './retry.ts';

export interface LlmClientConfig extends EndpointConfig, FaultOptions {
  platform?: Platform;
}

const ignore = (): void => {};
const unheard: ReplyListener = {
  onText: ignore,
  onReasoning: ignore,
  onToolCallStart: ignore,
  onToolCallDelta: ignore,
};

/** A streaming client for any OpenAI-compatible endpoint. */
export class LlmClient implements Model {
  readonly config: LlmClientConfig;
  private readonly chats = new Cancellation();
  private endpoint: Endpoint | undefined;

  constructor(config: LlmClientConfig) {
    this.config = config;
  }

  /** One reply, outside any run. `cancel()` makes it reject with the code `cancelled`. */
  chat(
    messages: readonly AgentMessage[],
    tools: readonly ToolDefinition[] = [],
    systemPrompt = '',
    model?: string,
    listener?: Partial<ReplyListener>,
  ): Promise<ModelReply> {
    const client = model ? new LlmClient({ ...this.config, model }) : this;
    return this.chats.track(undefined, ({ signal }) =>
      client.reply({ messages, tools, systemPrompt, signal }, { ...unheard, ...listener }),
    );
  }

  cancel(): void {
    this.chats.cancelAll();
  }

  async reply(modelRequest: ModelRequest, listener: ReplyListener): Promise<ModelReply> {
    const { platform = defaultPlatform } = this.config;
    const { signal } = modelRequest;
    this.endpoint ??= resolveEndpoint(this.config);
    const { url, headers, callee, source, body } = this.endpoint;
    const request = { url, headers, body: body.write(modelRequest) };
    const attempt: Attempt = (reply, idleTimeoutMs) =>
      exchange({ platform, callee, request, idleTimeoutMs, signal }, reply);
    return (await withRetries(attempt, listener, signal, this.config)).finish(source);
  }
}
