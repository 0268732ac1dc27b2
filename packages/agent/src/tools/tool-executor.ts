import { messageOf } from '../errors.ts';
import type { ToolCall } from '../messages/message.ts';
import { GAVE_UP, waitFor } from '../run/cancellation.ts';
import { failure, invoke, isReadOnly } from './invoke.ts';
import type { Answer, Question, Tool, ToolContext, ToolResult, ValidCall, WaitRequest } from './tool.ts';
import type { ToolRegistry } from './tool-registry.ts';

type Maybe<Value> = Value | undefined | Promise<Value | undefined>;
// biome-ignore lint/suspicious/noConfusingVoidType: a hook that only looks returns nothing
type Verdict<Value> = Value | void | Promise<Value | void>;
type CallContext = Partial<ToolContext>;

export interface ToolExecutorOptions {
  /** Runs after validation and before approval. It may replace the arguments, refuse with a reason, or give the result. */
  beforeTool?(
    call: ValidCall,
    context: CallContext,
  ): Verdict<{ args?: Record<string, unknown>; refuse?: string; result?: string }>;
  /** It may replace parts of the result, such as the text that the model will see. */
  afterTool?(call: ValidCall, result: ToolResult, context: CallContext): Verdict<Partial<ToolResult>>;
  /** Default 120,000. */
  toolTimeoutMs?: number;
}

export interface CallOptions extends Omit<CallContext, 'ask'> {
  /** Answers nothing when nobody is there to ask. */
  ask?(request: WaitRequest): Maybe<Answer>;
  /** The request on which this call paused earlier, with its answer. */
  answered?: { request: WaitRequest; answer: Answer };
  onExecuting?(): void;
}

/** `refused` marks a result that a person or a rule decided, and that is no fault of the model's. */
export type CallOutcome = { result: ToolResult; refused?: true } | { result?: undefined; waitFor: WaitRequest };

function needsApproval(tool: Tool): boolean {
  if (tool.needsApproval !== undefined) return tool.needsApproval;
  return tool.annotations?.destructiveHint === true || (tool.mcpServer !== undefined && !isReadOnly(tool));
}

/** Takes a model's calls through validation, the hooks and approval, to their results. */
export class ToolExecutor {
  private readonly registry: ToolRegistry;
  private readonly options: ToolExecutorOptions;

  constructor(registry: ToolRegistry, options: ToolExecutorOptions = {}) {
    this.registry = registry;
    this.options = options;
  }

  /** Runs a batch. A call that has to wait for a person is not run, unless `ask` gets an answer. */
  async execute(toolCalls: readonly ToolCall[], options: CallOptions = {}): Promise<ToolResult[]> {
    const results: ToolResult[] = [];
    while (results.length < toolCalls.length) {
      const rest = toolCalls.slice(results.length);
      const group = rest.slice(0, this.countTogether(rest)).map(async (call) => {
        const { result } = await this.attempt(call, options);
        return result ?? failure(call, 'Not run: it needs an answer from the user, and there is nobody to ask.');
      });
      results.push(...(await Promise.all(group)));
    }
    return results;
  }

  /** How many calls at the head of a batch may run at once: reads run together, and anything else alone. */
  countTogether(calls: readonly ToolCall[]): number {
    const alone = calls.findIndex(({ name }) => {
      const tool = this.registry.find(name)?.tool;
      return !tool || !isReadOnly(tool) || needsApproval(tool);
    });
    return alone < 0 ? calls.length : Math.max(alone, 1);
  }

  async attempt(toolCall: ToolCall, options: CallOptions): Promise<CallOutcome> {
    const { answered, ask, onExecuting, ...given } = options;
    const context = { ...given, callId: toolCall.id };
    const { signal } = context;
    const answerTo = async (request: WaitRequest): Promise<Answer | undefined> => {
      if (answered?.request.kind === request.kind) return answered.answer;
      const answer = await waitFor(ask?.(request), signal);
      return answer === GAVE_UP ? undefined : answer;
    };

    const checked = await this.registry.check(toolCall.name, toolCall.arguments);
    if (!checked.tool) return { result: failure(toolCall, checked.problem) };
    const { tool } = checked;
    const call: ValidCall = { id: toolCall.id, name: tool.name, args: checked.args };

    let request = answered?.request;
    if (request?.kind !== 'question') {
      const { beforeTool, afterTool, toolTimeoutMs } = this.options;
      const verdict = beforeTool && (await hook(() => beforeTool(call, context), signal));
      const refusal = typeof verdict === 'string' ? verdict : verdict?.refuse;
      if (refusal !== undefined) return { result: failure(call, `Not run: ${refusal}`) };
      const { args = call.args, result: text } = (typeof verdict === 'object' && verdict) || {};
      if (text !== undefined) return { result: { callId: call.id, name: call.name, text, isError: false } };
      call.args = args;

      const { needsApprovalFor } = tool;
      // An answer binds even if the question would no longer come up, and a check that fails asks.
      const isAsked =
        needsApproval(tool) ||
        (needsApprovalFor !== undefined &&
          (request !== undefined || Boolean(await hook(() => needsApprovalFor(call.args, context), signal))));
      if (isAsked) {
        const answer = await answerTo({ kind: 'approval', call });
        if (answer === undefined) return { waitFor: { kind: 'approval', call } };
        if (answer !== true) return { result: failure(call, 'Not run: the user declined.'), refused: true };
      }

      onExecuting?.();
      let result: ToolResult | undefined;
      const askMidway = (question: Question): Promise<string | undefined> =>
        answerTo({ kind: 'question', call, question }).finally(() => result || onExecuting?.()) as Promise<
          string | undefined
        >;
      result = await invoke(tool, call.args, { ...context, approved: isAsked, ask: askMidway }, toolTimeoutMs);
      if (!result.ask) {
        const update = afterTool && (await hook(() => afterTool(call, result as ToolResult, context), signal));
        if (typeof update !== 'string') return { result: { ...result, ...update } };
        // The hook may be there to redact, so the model must not see a result that did not pass through it.
        return {
          result: { ...failure(call, `It ran, but its result is withheld: ${update}`), changes: result.changes },
        };
      }
      request = { kind: 'question', call, question: result.ask };
    }

    const answer = await answerTo(request);
    if (answer === undefined) return { waitFor: request };
    return { result: { callId: call.id, name: call.name, text: String(answer), isError: false } };
  }
}

/** A hook's answer, or as text why there is none. */
async function hook<Value>(
  run: () => Verdict<Value>,
  signal: AbortSignal | undefined,
): Promise<Value | undefined | string> {
  try {
    const value = await waitFor(run(), signal);
    return value === GAVE_UP ? 'the run was stopped.' : (value as Value | undefined);
  } catch (error) {
    return `a hook failed: ${messageOf(error)}`;
  }
}
