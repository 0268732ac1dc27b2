import { AgentError, messageOf } from '../errors.ts';
import type { AgentMessage, AssistantMessage, UserMessage } from '../messages/message.ts';
import { toolMessage } from '../messages/repair-history.ts';
import type { Usage } from '../model/model.ts';
import { failure } from '../tools/invoke.ts';
import type { Change, WaitRequest } from '../tools/tool.ts';
import { record } from './act.ts';
import { AgentState, type RunEnd } from './events.ts';
import { loop } from './loop.ts';
import { append, enter, flushNote, type Run, type RunState } from './run.ts';

interface Ended {
  /** The answer, as much of it as came before a cancel, or what a waiting run waits for. */
  text: string;
  /** What the run added, beginning with the request. Always valid history. */
  messages: AgentMessage[];
  usage: Usage;
  modelCalls: number;
  changes: Change[];
  truncated?: true;
}

export type RunResult =
  | (Ended & { status: 'completed' | 'cancelled'; state?: undefined; waitingFor?: undefined })
  | (Ended & { status: 'waiting'; state: RunState; waitingFor: WaitRequest });

/** Takes a run from its first event to its last, and leaves valid history however it ends. */
export async function drive(
  run: Run,
  request: UserMessage,
  begin: () => Promise<void> | void,
  fault: () => AgentError | undefined,
): Promise<RunResult> {
  const { state } = run;
  let waitingFor: WaitRequest | undefined;
  let error: AgentError | undefined;
  run.emit({ type: 'run_start', runId: state.runId, request });
  try {
    enter(run, run.planner && state.tasks.length === 0 ? AgentState.PLANNING : AgentState.EXECUTING);
    await begin();
    waitingFor = await loop(run);
  } catch (cause) {
    error = cause instanceof AgentError ? cause : new AgentError('provider_failed', messageOf(cause), { cause });
  }
  error = fault() ?? error;
  const cancelled = error !== undefined && run.signal.aborted && !fault();
  if (error) {
    for (const step of state.steps) record(run, step, failure(step.call, 'Not run: the run was stopped.'));
    flushNote(run);
  }

  const last = state.messages[state.messages.length - 1];
  const text = last?.role === 'assistant' && !last.toolCalls ? last.content : '';
  // Without this the next turn would take a stopped request for one that still wants doing.
  if (cancelled && !text) append(run, { role: 'assistant', content: '[Stopped by the user.]' });

  const { usage, modelCalls, changes, messages } = state;
  const totals = {
    usage: { ...usage },
    modelCalls,
    changes: [...changes],
    ...(run.truncated && { truncated: true as const }),
  };
  const end = (status: RunEnd['status'], rest?: Partial<RunEnd>): void => {
    enter(run, AgentState.IDLE);
    run.emit({ type: 'run_end', status, ...totals, ...rest });
  };

  if (error && !cancelled) {
    end('failed', { error: { code: error.code, message: error.message } });
    throw Object.assign(error, { messages });
  }
  if (!waitingFor) {
    const status = cancelled ? 'cancelled' : 'completed';
    end(status);
    return { status, text, messages, ...totals };
  }
  end('waiting');
  const notice = pausedMessage(waitingFor);
  const unanswered = state.steps.flatMap(({ by, call }) =>
    by === 'model' ? toolMessage(call, 'Not run: waiting for the user.') : [],
  );
  return {
    status: 'waiting',
    text: notice.content,
    messages: [...messages, ...unanswered, notice],
    ...totals,
    state,
    waitingFor,
  };
}

function pausedMessage(request: WaitRequest): AssistantMessage {
  const content =
    request.kind === 'question' ? request.question.text : `Waiting for your approval to run ${request.call.name}.`;
  return { role: 'assistant', content, paused: true };
}
