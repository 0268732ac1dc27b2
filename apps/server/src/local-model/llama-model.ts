import {
  AgentError,
  type Model,
  type ModelReply,
  type ModelRequest,
  messageOf,
  type ReplyListener,
} from '@mortise/agent';
import { generateReply, type LoadedModel } from './generate-reply.ts';
import { cancelled } from './preparation.ts';

/** A model in this process. It has one memory of the prompt, so requests take turns. */
export class LlamaModel implements Model {
  readonly contextTokens: number;
  private readonly loaded: LoadedModel;
  private readonly closing = new AbortController();
  private lastInLine: Promise<unknown> = Promise.resolve();

  constructor(loaded: LoadedModel) {
    this.loaded = loaded;
    this.contextTokens = loaded.sequence.contextSize;
  }

  reply(request: ModelRequest, listener: ReplyListener): Promise<ModelReply> {
    const signal = AbortSignal.any([request.signal, this.closing.signal]);
    if (signal.aborted) return Promise.reject(cancelled());

    const work = this.lastInLine.then(() => {
      signal.throwIfAborted();
      return generateReply(this.loaded, { ...request, signal }, listener);
    });
    this.lastInLine = work.catch(() => undefined);

    // The caller hears of an abort at once; the next request waits until the engine has really stopped.
    return new Promise((resolve, reject) => {
      const stop = (): void => reject(cancelled());
      signal.addEventListener('abort', stop);
      work
        .then(resolve, (error: unknown) => reject(asAgentError(error)))
        .finally(() => signal.removeEventListener('abort', stop));
    });
  }

  /** Cancels the requests in hand and frees the model's memory. */
  async close(): Promise<void> {
    this.closing.abort();
    await this.lastInLine;
    await this.loaded.weights.dispose();
  }
}

function asAgentError(error: unknown): AgentError {
  if (error instanceof AgentError) return error;
  return new AgentError('provider_failed', `The local model failed: ${messageOf(error)}`, { cause: error });
}
