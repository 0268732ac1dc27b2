import { AgentError, messageOf } from '../errors.ts';
import type { Answer, WaitRequest } from '../tools/tool.ts';
import { type AgentRunCallbacks, callbackView } from './callbacks.ts';
import type { RunResult } from './drive.ts';
import type { AgentEvent } from './events.ts';
import type { Run, RunState } from './run.ts';

export interface Connection extends Pick<Run, 'emit' | 'ask'> {
  /** Why the run was aborted, if a callback threw. */
  fault(): AgentError | undefined;
  complete(result: RunResult): Promise<RunResult>;
}

/** Connects a run to its caller's callbacks, so that one that throws ends the run in good order. */
export function connect(callbacks: AgentRunCallbacks, state: RunState, controller: AbortController): Connection {
  const pending = state.steps.map((step) => step.call);
  const view = callbackView(callbacks, pending);
  let fault: AgentError | undefined;

  function fail(cause: unknown): undefined {
    fault ??= new AgentError('callback_failed', `A callback threw: ${messageOf(cause)}`, { cause });
    controller.abort();
  }

  function watch(returned: unknown): void {
    if (returned instanceof Promise) returned.catch(fail);
  }

  function emit(event: AgentEvent): void {
    try {
      watch(callbacks.onEvent?.(event));
      watch(view(event));
    } catch (error) {
      fail(error);
    }
  }

  async function ask(request: WaitRequest): Promise<Answer | undefined> {
    emit({ type: 'waiting', request });
    try {
      if (request.kind === 'question') return await callbacks.onQuestion?.(request.question, request.call);
      return callbacks.onApproval && (await callbacks.onApproval(request.call)) === true;
    } catch (error) {
      return fail(error);
    }
  }

  async function complete(result: RunResult): Promise<RunResult> {
    const last = result.messages[result.messages.length - 1];
    const isAnswer = last?.role === 'assistant' && !last.toolCalls;
    try {
      if (!fault) watch(callbacks.onComplete?.(isAnswer ? last : { role: 'assistant', content: '[No answer.]' }));
    } catch (error) {
      fail(error);
    }
    if (fault) throw Object.assign(fault, { messages: result.messages });
    return result;
  }

  return { emit, ask, complete, fault: () => fault };
}
