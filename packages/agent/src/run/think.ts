import { AgentError, cancelled } from '../errors.ts';
import type { AgentMessage, AssistantMessage, Read, ToolCall } from '../messages/message.ts';
import { withValidArguments } from '../messages/repair-history.ts';
import { estimateMessage } from '../messages/tokens.ts';
import type { ModelReply, ReplyListener } from '../model/model.ts';
import type { ToolActivity } from '../planning/task.ts';
import { failure } from '../tools/invoke.ts';
import { GAVE_UP, waitFor } from './cancellation.ts';
import { readsIn, statedWindows, visibleMessages } from './context-window.ts';
import { append, type Run, type Step } from './run.ts';

/** One model call. The reply joins the history, and its calls become the steps that are due. */
export async function think(run: Run): Promise<{ message: AssistantMessage; reads: Read[] }> {
  const { state, planner } = run;
  const steps: Step[] = [];
  let text = '';
  let listening = true;
  const say = (piece: string): void => {
    text += piece;
    if (piece) run.emit({ type: 'text', text: piece });
  };
  const gate = planner?.gateText(say);

  // A model may go on calling after an abort; the run has ended by then.
  const listener: ReplyListener = {
    onText: (piece) => listening && (gate?.push ?? say)(piece),
    onReasoning: (piece) => listening && run.emit({ type: 'reasoning', text: piece }),
    onToolCallStart: (call) => listening && steps.push(startStep(run, call, steps.length)),
    onToolCallDelta(fragment: string, call: ToolCall): void {
      if (!listening) return;
      run.emit({ type: 'tool_call_delta', callId: call.id, fragment });
      planner?.preview(fragment, call);
    },
  };

  run.emit({ type: 'reply_start' });
  let answer: { reply: ModelReply; reads: Read[] };
  try {
    answer = await ask(run, listener);
  } catch (error) {
    for (const { call } of steps)
      run.emit({ type: 'tool_call_end', result: failure(call, 'Not run: it was cut off.') });
    if (text.trim()) append(run, { role: 'assistant', content: text });
    throw error;
  } finally {
    listening = false;
  }

  const { message, truncated } = answer.reply;
  const calls = message.toolCalls ?? [];
  gate?.end(message);
  state.steps = calls.map((call, index) => ({
    ...(steps[index] ?? startStep(run, call, index)),
    call,
    reads: answer.reads,
  }));
  const last = state.steps[calls.length - 1];
  if (truncated && last) last.truncated = true;
  else if (truncated) run.truncated = true;

  if (calls.length > 0) append(run, { ...message, toolCalls: calls.map(withValidArguments) });
  else if (message.content.trim()) append(run, message);
  else if (state.modelCalls === 1 || truncated) {
    const cause = truncated
      ? 'reached its output limit before it answered. Raise maxOutputTokens'
      : 'sent an empty reply. Try again';
    throw new AgentError('incomplete_reply', `The model ${cause}.`);
  }
  return { message, reads: answer.reads };
}

function startStep(run: Run, call: ToolCall, position: number): Step {
  const step: Step = { call, by: 'model', reads: [] };
  const { name, title } = run.registry.find(call.name)?.tool ?? (call as ToolActivity);
  if (run.state.stopped) step.refusal = 'Not run: this turn has stopped.';
  else if (run.planner && position > 0) step.refusal = 'Not run: call one tool per reply.';
  else step.taskId = run.planner?.assign(name);
  run.emit({
    type: 'tool_call_start',
    call: { id: call.id, name, title, arguments: '' },
    by: 'model',
    taskId: step.taskId,
  });
  return step;
}

async function ask(run: Run, listener: ReplyListener): Promise<{ reply: ModelReply; reads: Read[] }> {
  const { state, systemPrompt, signal } = run;
  let visible = await visibleMessages(run);
  // With the built-in tools off, the tool for reading on is offered only once there is something to read.
  if (visible.some((message) => 'full' in message) && !run.registry.find(run.readResult.name)) {
    run.registry.register(run.readResult);
  }
  const tools = run.registry.getLLMToolDefinitions();
  for (;;) {
    try {
      if (signal.aborted) throw cancelled();
      state.modelCalls++;
      const messages = [...run.examples, ...visible];
      const reply = await waitFor(run.model.reply({ systemPrompt, messages, tools, signal }, listener), signal);
      if (reply === GAVE_UP) throw cancelled();
      state.usage.inputTokens += reply.usage.inputTokens;
      state.usage.outputTokens += reply.usage.outputTokens;
      state.usage.cachedTokens += reply.usage.cachedTokens;
      return { reply, reads: readsIn(visible) };
    } catch (error) {
      if (!(error instanceof AgentError && error.code === 'context_too_long')) throw error;
      // The window is smaller than we were told. Try again for as long as compaction still gains something.
      const before = sizeOf(visible);
      const stated = Number(/maximum context length is (\d+)/.exec(error.message)?.[1]);
      if (stated) statedWindows.set(run.model, stated);
      run.budget = Math.min(before, stated || before) * 0.6;
      visible = await visibleMessages(run);
      if (sizeOf(visible) >= before) throw error;
    }
  }
}

function sizeOf(messages: AgentMessage[]): number {
  return messages.reduce((sum, message) => sum + estimateMessage(message), 0);
}
