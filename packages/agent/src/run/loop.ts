import { AgentError, cancelled } from '../errors.ts';
import type { WaitRequest } from '../tools/tool.ts';
import { act } from './act.ts';
import { AgentState } from './events.ts';
import { append, enter, flushNote, type Run } from './run.ts';
import { think } from './think.ts';

/**
 * The one loop: run the calls that are due, and when there are none ask the model. A planner only adds
 * calls that are due and notes for the model. Resolves when the model has answered, or with what the
 * run must wait for; `run.state` is then all that it takes to go on.
 */
export async function loop(run: Run): Promise<WaitRequest | undefined> {
  const { state, planner } = run;
  for (;;) {
    if (run.signal.aborted) throw cancelled();
    if (state.steps.length === 0 && planner) state.steps = await planner.advance();
    if (state.steps.length > 0) {
      const waitingFor = await act(run);
      if (waitingFor) return waitingFor;
      continue;
    }

    if (state.modelCalls >= run.maxIterations) {
      const advice = 'Ask it to continue, or raise maxIterations.';
      throw new AgentError('iteration_limit', `The agent stopped after ${state.modelCalls} model calls. ${advice}`);
    }
    flushNote(run);
    const { message, reads } = await think(run);
    if (state.steps.length > 0 && state.stopped) return explainStop(run, state.stopped);
    if (state.steps.length === 0 && !planner?.continuesAfter(message, reads)) {
      enter(run, AgentState.FINAL_ANSWER);
      return undefined;
    }
  }
}

/** The model was told to explain a failure and called a tool instead, so the runtime gives the cause itself. */
async function explainStop(run: Run, cause: string): Promise<undefined> {
  while (run.state.steps.length > 0) await act(run);
  run.emit({ type: 'reply_start' });
  run.emit({ type: 'text', text: cause });
  append(run, { role: 'assistant', content: cause });
  return undefined;
}
