import {
  AgentError,
  estimateMessage,
  estimateText,
  type Model,
  type ModelReply,
  type ModelRequest,
  type ReplyListener,
  type Usage,
} from '@mortise/agent';
import { log } from '../operations/log.ts';
import { startSpan } from '../operations/tracing.ts';
import { Refusal } from '../refusal.ts';
import type { DailyUse, MonthlyUse } from './schemas.ts';
import type { UsageStore } from './usage-store.ts';

/** One workspace's use of the model. */
export class Meter {
  private readonly store: UsageStore;
  private readonly workspaceId: string;

  constructor(store: UsageStore, workspaceId: string) {
    this.store = store;
    this.workspaceId = workspaceId;
  }

  read(month?: string): Promise<MonthlyUse> {
    return this.store.ofWorkspace(this.workspaceId, month);
  }

  async refuseIfSpent(): Promise<void> {
    const cause = await this.whySpent();
    if (cause) throw new Refusal('tokens_spent', cause);
  }

  /** The model, with each of its calls checked against the cap, counted and traced. */
  attach(model: Model, source: DailyUse['source']): Model {
    return {
      contextTokens: model.contextTokens,
      reply: async (request, listener) => {
        const cause = await this.whySpent();
        if (cause) throw new AgentError('no_credit', cause);
        return this.measure(model, request, listener, source);
      },
    };
  }

  private async whySpent(): Promise<string | undefined> {
    const cap = await this.store.capOf(this.workspaceId);
    if (cap === null || (await this.read()).tokens < cap) return undefined;
    return `This workspace has used its ${cap.toLocaleString('en')} tokens for the month. Ask the server's operator to raise the cap.`;
  }

  private async measure(
    model: Model,
    request: ModelRequest,
    listener: ReplyListener,
    source: DailyUse['source'],
  ): Promise<ModelReply> {
    const span = startSpan('chat', { 'gen_ai.operation.name': 'chat', 'mortise.source': source }, { kind: 'client' });
    let written = '';
    const keep = (piece: string): string => {
      written += piece;
      return piece;
    };
    let reply: ModelReply | undefined;
    let failure: string | undefined;
    try {
      reply = await model.reply(request, {
        onText: (text) => listener.onText(keep(text)),
        onReasoning: (text) => listener.onReasoning(keep(text)),
        onToolCallStart: (call) => listener.onToolCallStart(call),
        onToolCallDelta: (fragment, call) => listener.onToolCallDelta(keep(fragment), call),
      });
      return reply;
    } catch (error) {
      if (!request.signal.aborted) failure = error instanceof AgentError ? error.code : 'internal';
      throw error;
    } finally {
      // A reply that was cut off has no count, nor has any from some providers, and both are paid for.
      const usage = reply?.usage.inputTokens ? reply.usage : reply || written ? estimate(request, written) : undefined;
      const { inputTokens, outputTokens } = usage ?? {};
      span.end({ 'gen_ai.usage.input_tokens': inputTokens, 'gen_ai.usage.output_tokens': outputTokens }, failure);
      if (usage) await this.count(source, usage);
    }
  }

  /** A reply that has been paid for is not thrown away because it could not be counted. */
  private count(source: DailyUse['source'], usage: Usage): Promise<void> {
    const { workspaceId: workspace } = this;
    const { inputTokens, outputTokens } = usage;
    return this.store
      .add(workspace, source, usage)
      .catch((error) => log('error', 'Tokens could not be counted.', { workspace, inputTokens, outputTokens, error }));
  }
}

function estimate({ systemPrompt, tools, messages }: ModelRequest, written: string): Usage {
  const fixed = estimateText(systemPrompt + JSON.stringify(tools));
  const inputTokens = messages.reduce((sum, message) => sum + estimateMessage(message), fixed);
  return { inputTokens, outputTokens: estimateText(written), cachedTokens: 0 };
}
