import { clip } from '../messages/long-results.ts';
import { toolMessage } from '../messages/repair-history.ts';
import { failure } from '../tools/invoke.ts';
import type { ToolResult, WaitRequest } from '../tools/tool.ts';
import type { CallOutcome } from '../tools/tool-executor.ts';
import { addNote, append, type Run, type Step, stop } from './run.ts';

const TRUNCATED = 'Not run: your output limit cut its arguments short. Send less in each call.';

/** Runs the next of the steps that are due, and any reads that can run beside it. */
export async function act(run: Run): Promise<WaitRequest | undefined> {
  const { state } = run;
  const group = state.steps.slice(0, run.executor.countTogether(state.steps.map((step) => step.call)));
  const outcomes = await Promise.all(group.map((step) => attempt(run, step)));

  let waitingFor: WaitRequest | undefined;
  for (const [index, step] of group.entries()) {
    const outcome = outcomes[index] as CallOutcome;
    if (outcome.result) {
      record(run, step, outcome.result);
      if (!run.signal.aborted && !state.stopped) judge(run, step, outcome.result, outcome.refused);
    } else {
      step.waitingFor = outcome.waitFor;
      step.answer = undefined;
      waitingFor ??= outcome.waitFor;
    }
  }
  return run.signal.aborted ? undefined : waitingFor;
}

function attempt(run: Run, step: Step): Promise<CallOutcome> | CallOutcome {
  const { call, reads, opening, refusal, waitingFor, answer } = step;
  if (refusal || step.truncated) return { result: failure(call, refusal ?? TRUNCATED) };
  return run.executor.attempt(call, {
    signal: run.signal,
    runId: run.state.runId,
    context: run.state.context,
    reads,
    opening,
    answered: waitingFor && answer !== undefined ? { request: waitingFor, answer } : undefined,
    ask: run.ask,
    progress: (progress) => run.emit({ type: 'tool_progress', callId: call.id, progress }),
    onExecuting: () => run.emit({ type: 'tool_executing', callId: call.id }),
  });
}

/** Takes a step off the queue, and puts its result where the model will see it. */
export function record(run: Run, step: Step, result: ToolResult): void {
  const { state } = run;
  const shown = clip(result, run.resultTokens);
  state.steps = state.steps.filter((other) => other !== step);
  for (const change of result.changes ?? []) state.changes.push(change);

  // These are bulky. The record of reads travels in the message, and the others in the card.
  const { reads, mcp, card: _, ...reported } = result;
  run.emit({ type: 'tool_call_end', result: reported });
  const card = run.cards.resolve(result);
  if (card) run.emit({ type: 'card', card });
  if (step.by === 'model') {
    append(run, { ...toolMessage(step.call, ''), ...shown, ...(result.isError && { isError: true }) });
  } else {
    const task = state.tasks.find(({ id }) => id === step.taskId);
    const attributes = `tool="${step.call.name}"${task ? ` step="${task.stepId}"` : ''}${result.isError ? ' failed' : ''}`;
    // What a tool read must not be able to close the tag and go on as the user.
    const body = shown.content.replace(/<\/result/gi, '<\\/result');
    addNote(run, { ...shown, content: `<result ${attributes}>\n${body}\n</result>` });
  }
}

/** The rule of two failures. Without a task to end, it ends the turn's tool calls. */
function judge(run: Run, step: Step, result: ToolResult, refused: boolean | undefined): void {
  const { state } = run;
  if (step.refusal) run.planner?.skipped(result);
  if (step.opening || step.refusal) return;
  const task = state.tasks.find(({ id }) => id === step.taskId);
  const failures = task?.failures ?? state.failures;
  const counts = result.isError && !result.conflict && !refused;
  const earlier = failures[result.name];
  if (!result.isError) delete failures[result.name];
  // Calls of one reply were written before any of them failed, so they fail as one.
  else if (counts) failures[result.name] ??= state.modelCalls;
  const cause =
    counts && typeof earlier === 'number' && earlier < state.modelCalls
      ? `${result.name} failed twice. ${result.text}`
      : undefined;

  if (task || !cause) run.planner?.observe(step, result, refused ? result.text : cause);
  else stop(run, cause);
}
