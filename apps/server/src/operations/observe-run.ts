import type { AgentEvent, RunEnd } from '@mortise/agent';
import type { Run, RunLog } from '../store/event-writer.ts';
import { log } from './log.ts';
import { type Span, startSpan } from './tracing.ts';

/** Gives a run a span, one for each tool that it calls, and a line in the log. `work` must write to the log that it gets. */
export function observeRun<Result>(run: Run, runLog: RunLog, work: (runLog: RunLog) => Result): Result {
  const started = performance.now();
  const span = startSpan('invoke_agent mortise', {
    'gen_ai.operation.name': 'invoke_agent',
    'gen_ai.conversation.id': run.conversationId,
    'mortise.workspace': run.workspaceId,
    'mortise.run': run.id,
  });
  const calls = new Map<string, Span>();

  function end({ status, error, modelCalls, usage: { inputTokens, outputTokens } }: RunEnd): void {
    for (const call of calls.values()) call.end({ 'mortise.status': status });
    span.end({ 'mortise.status': status }, error?.code);
    log('info', 'A run ended.', {
      ...{ workspace: run.workspaceId, run: run.id, status, code: error?.code },
      ...{ ms: Math.round(performance.now() - started), modelCalls, inputTokens, outputTokens, traceId: span.traceId },
    });
  }

  function hear(event: AgentEvent): void {
    runLog(event);
    if (event.type === 'tool_executing' && !calls.has(event.callId)) {
      const start = (): Span => startSpan('execute_tool', { 'gen_ai.operation.name': 'execute_tool' });
      calls.set(event.callId, span.within(start));
    } else if (event.type === 'tool_call_end') {
      // A call that did not execute has no span, so a name that the model made up is never sent.
      const { callId, name, isError } = event.result;
      calls.get(callId)?.end({ 'gen_ai.tool.name': name }, isError ? 'tool_failed' : undefined);
      calls.delete(callId);
    } else if (event.type === 'run_end') end(event);
  }

  return span.within(() => work(hear));
}
