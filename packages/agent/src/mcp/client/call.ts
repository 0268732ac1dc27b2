import {
  type CallToolRequestParams,
  type CallToolResult,
  type Client,
  type ElicitRequestParams,
  type ElicitResult,
  isInputRequiredResult,
  isSpecType,
} from '@modelcontextprotocol/client';
import { pause } from '../../run/cancellation.ts';
import type { ToolContext } from '../../tools/tool.ts';
import { elicit } from './elicitation.ts';

export type Caller = Partial<Pick<ToolContext, 'signal' | 'runId' | 'progress' | 'ask'>>;

const MOST_ROUNDS = 10;
/** A server that hands back only its state is still working. */
const POLL_MS = 250;
/** The SDK's own timer cannot be stopped while a person thinks, so it is set as far off as timers go. */
export const NEVER = 2 ** 31 - 1;

/** One tool call. Its time limit is on silence: progress renews it, and it does not run during a question. */
export class Call {
  readonly caller: Caller;
  private readonly server: string;
  private readonly limitMs: number;
  private readonly controller = new AbortController();
  private readonly unanswered: string[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined;
  private questions = 0;
  private ended = false;

  constructor(server: string, limitMs: number, caller: Caller) {
    this.server = server;
    this.limitMs = Math.min(limitMs, NEVER);
    this.caller = caller;
  }

  async send(client: Client, params: CallToolRequestParams): Promise<CallToolResult> {
    const { controller, caller } = this;
    const abort = (): void => controller.abort('it was cancelled');
    if (caller.signal?.aborted) abort();
    caller.signal?.addEventListener('abort', abort);
    try {
      const result = await this.exchange(client, params);
      // Or the model would take the server's "cancelled" for the user's decision.
      const notes = this.unanswered.map((question) => ({
        type: 'text' as const,
        text: `[The server asked "${question}", and got no usable answer from the user.]`,
      }));
      return notes.length > 0 ? { ...result, content: [...result.content, ...notes] } : result;
    } finally {
      caller.signal?.removeEventListener('abort', abort);
      this.ended = true;
      clearTimeout(this.timer);
    }
  }

  async answer(form: ElicitRequestParams): Promise<ElicitResult> {
    this.questions++;
    this.renew();
    try {
      const result = await elicit(this.server, form, async (question) => this.caller.ask?.(question));
      if (result.action === 'cancel') this.unanswered.push(form.message);
      return result;
    } finally {
      this.questions--;
      this.renew();
    }
  }

  /** The SDK can make these rounds itself, but then does not say which call, and so which person, a form is for. */
  private async exchange(client: Client, params: CallToolRequestParams): Promise<CallToolResult> {
    const { signal } = this.controller;
    let input = {};
    for (let round = 0; round < MOST_ROUNDS; round++) {
      this.renew();
      const result: unknown = await client.callTool(
        { ...params, ...input },
        {
          signal,
          timeout: NEVER,
          allowInputRequired: true,
          onprogress: ({ progress, total, message }) => {
            this.renew();
            this.caller.progress?.({ progress, total, message });
          },
        },
      );
      if (!isInputRequiredResult(result)) return result as CallToolResult;
      if (this.unanswered.length > 0) return { content: [], isError: true };

      const responses: [string, ElicitResult][] = [];
      for (const [key, request] of Object.entries(result.inputRequests ?? {})) {
        if (!isSpecType.ElicitRequest(request)) throw new Error(`it asked for ${request.method}, which is not offered`);
        responses.push([key, await this.answer(request.params as ElicitRequestParams)]);
      }
      if (responses.length === 0) await pause(POLL_MS, signal);
      const inputResponses = responses.length > 0 ? Object.fromEntries(responses) : undefined;
      input = { inputResponses, requestState: result.requestState };
    }
    throw new Error(`it still wanted more input after ${MOST_ROUNDS} rounds`);
  }

  private renew(): void {
    clearTimeout(this.timer);
    if (this.questions > 0 || this.ended) return;
    this.timer = setTimeout(() => this.controller.abort(`it was silent for ${this.limitMs / 1000} s`), this.limitMs);
  }
}
