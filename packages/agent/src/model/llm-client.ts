import { platform as defaultPlatform } from '#platform';
import { AgentError, cancelled } from '../errors.ts';
import type { Logger } from '../logger.ts';
import type { AgentMessage } from '../messages/message.ts';
import type { Platform } from '../platform/platform.ts';
import { Cancellation, pause } from '../run/cancellation.ts';
import { type Endpoint, type EndpointConfig, resolveEndpoint } from './endpoint.ts';
import { type ExchangeFailure, exchange } from './exchange.ts';
import type { Model, ModelReply, ModelRequest, ReplyListener, ToolDefinition } from './model.ts';
import { ReplyBuilder } from './reply-builder.ts';

export interface LlmClientConfig extends EndpointConfig {
  /** Further attempts after a fault that came before any output. Default 2. */
  maxRetries?: number;
  /** How long the endpoint may stay silent. Default 180,000. */
  idleTimeoutMs?: number;
  platform?: Platform;
  logger?: Logger;
}

const TRANSIENT = ['unreachable', 'rate_limited', 'provider_failed', 'incomplete_reply', 'timeout'];
const FIRST_BACKOFF_MS = 500;
const LONGEST_WAIT_MS = 60_000;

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
    const { maxRetries = 2, idleTimeoutMs = 180_000, platform = defaultPlatform, logger } = this.config;
    const { signal } = modelRequest;
    this.endpoint ??= resolveEndpoint(this.config);
    const { url, headers, callee, source, body } = this.endpoint;
    const request = { url, headers, body: body.write(modelRequest) };

    for (let retries = 0; !signal.aborted; retries++) {
      const reply = new ReplyBuilder(listener);
      const failure = await exchange({ platform, callee, request, idleTimeoutMs, signal }, reply);
      if (reply.finishReason === 'content_filter') {
        throw new AgentError('request_refused', `The content filter of ${callee.host} stopped the reply. Rephrase it.`);
      }
      if (!failure) return reply.finish(source);
      const waitMs = reply.started || retries >= maxRetries ? undefined : backoff(failure, retries);
      if (waitMs === undefined) throw failure.error;
      logger?.warn(`Retrying in ${Math.round(waitMs)} ms.`, failure.error);
      await pause(waitMs, signal);
    }
    throw cancelled();
  }
}

/** How long to wait before trying again; nothing if the fault will not pass by itself soon. */
function backoff({ error, retryAfter = '' }: ExchangeFailure, retries: number): number | undefined {
  if (!(error instanceof AgentError && TRANSIENT.includes(error.code))) return undefined;
  const asked = /^[\d.]+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now();
  if (asked > LONGEST_WAIT_MS) return undefined;
  return asked >= 0 ? asked : Math.min(FIRST_BACKOFF_MS * 2 ** retries * (1 - Math.random() / 4), LONGEST_WAIT_MS);
}
