import { AgentError, cancelled, messageOf } from '../errors.ts';
import type { Model, ModelReply, ModelRequest, ReplyListener } from '../model/model.ts';
import { portableSchema } from '../model/portable-schema.ts';
import { brokenOff, type Callee, refusal, silent, unreachable } from '../model/provider-errors.ts';
import type { ReplyBuilder } from '../model/reply-builder.ts';
import { type AttemptFailure, type FaultOptions, withRetries } from '../model/retry.ts';
import { GAVE_UP, waitFor } from '../run/cancellation.ts';
import { PartReader } from './part-reader.ts';
import { sourceOf, toPrompt } from './prompt.ts';
import type { AiSdkModel, Block, CallError, Metadata, StreamPart } from './specification.ts';

export interface AiSdkOptions extends FaultOptions {
  contextTokens?: number;
  temperature?: number;
  maxOutputTokens?: number;
  providerOptions?: Metadata;
}

/** Makes a Vercel AI SDK language model, such as `anthropic('…')`, the `model` of an `AgentRuntime`. */
export function fromAiSdk(model: AiSdkModel, options: AiSdkOptions = {}): Model {
  if (!['v2', 'v3', 'v4'].includes(model?.specificationVersion)) {
    throw new AgentError('invalid_input', "Pass a provider's language model for AI SDK 5, 6 or 7, not its name.");
  }
  const { contextTokens, temperature, maxOutputTokens, providerOptions } = options;
  const callee: Callee = { host: model.provider, model: model.modelId };

  async function reply(request: ModelRequest, listener: ReplyListener): Promise<ModelReply> {
    const { signal } = request;
    // Strict mode would make every optional argument required.
    const tools = request.tools.map(({ type, function: { name, description, parameters } }) => ({
      ...{ type, name, description, strict: false },
      inputSchema: portableSchema(parameters, {}),
    }));
    const call = { prompt: toPrompt(request, model), tools, temperature, maxOutputTokens, providerOptions };
    let blocks: Block[] = [];

    async function attempt(builder: ReplyBuilder, idleTimeoutMs: number): Promise<AttemptFailure | undefined> {
      const controller = new AbortController();
      const parts = new PartReader(builder);
      blocks = parts.blocks;
      const inTime = async <Result>(work: PromiseLike<Result>): Promise<Result> => {
        const result = await waitFor(work, signal, idleTimeoutMs);
        if (result === GAVE_UP) throw signal.aborted ? cancelled() : silent(callee, idleTimeoutMs);
        return result;
      };
      try {
        const { stream } = await inTime(model.doStream({ ...call, abortSignal: controller.signal } as never));
        const reader = stream.getReader();
        const next = (): Promise<ReadableStreamReadResult<unknown>> =>
          inTime(reader.read().catch(() => Promise.reject(brokenOff(callee))));
        for (let part = await next(); !part.done; part = await next()) parts.read(part.value as StreamPart);
        return builder.finishReason ? undefined : { error: brokenOff(callee) };
      } catch (error) {
        controller.abort();
        return explain(error, callee);
      }
    }

    const source = sourceOf(model);
    const answer = (await withRetries(attempt, listener, signal, options)).finish(source);
    answer.message.echo = { source, blocks: blocks.filter(({ type, text }) => text || type === 'reasoning') };
    return answer;
  }

  return { contextTokens, reply };
}

function explain(error: unknown, callee: Callee): AttemptFailure {
  if (error instanceof AgentError) return { error };
  const { url, statusCode, responseBody, responseHeaders }: CallError = Object(error);
  if (statusCode) {
    const body = responseBody ?? messageOf(error);
    return { error: refusal(callee, statusCode, body), retryAfter: responseHeaders?.['retry-after'] };
  }
  if (url) return { error: unreachable(callee, error) };
  // A provider's own error inside a stream is plain data. An exception comes from the SDK, as for a missing key.
  if (!(error instanceof Error)) return { error: refusal(callee, 200, JSON.stringify(error) ?? '') };
  const code = error.name.startsWith('AI_Load') ? 'not_configured' : 'request_refused';
  return { error: new AgentError(code, error.message, { cause: error }) };
}
