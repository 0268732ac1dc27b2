import { messageOf } from '../errors.ts';
import { isRecord } from '../json/values.ts';
import { GAVE_UP, waitFor } from '../run/cancellation.ts';
import type { Tool, ToolContext, ToolOutput, ToolResult } from './tool.ts';

const DEFAULT_TIMEOUT_MS = 120_000;
/** After an abort, a write gets this long to say what it did. */
const GRACE_MS = 200;

export function isReadOnly(tool: Tool | undefined): boolean {
  return tool?.annotations?.readOnlyHint === true;
}

export function failure(call: { id: string; name: string }, text: string): ToolResult {
  return { callId: call.id, name: call.name, text, isError: true };
}

/** Runs a tool on valid arguments. It always comes back, and a throw, a timeout or an abort is a result. */
export async function invoke(
  tool: Tool,
  args: unknown,
  {
    signal,
    callId = '',
    runId = '',
    context = {},
    reads = [],
    opening = false,
    approved,
    progress,
    ask,
  }: Partial<ToolContext>,
  defaultTimeoutMs: number = DEFAULT_TIMEOUT_MS,
): Promise<ToolResult> {
  const call = { id: callId, name: tool.name };
  const timeoutMs = tool.timeoutMs ?? defaultTimeoutMs;
  const controller = new AbortController();
  let running = true;
  let result: ToolResult;
  if (signal?.aborted) return failure(call, 'Not run: the run was stopped.');
  try {
    const work = tool.callback(args, {
      // Making a signal is the costliest part of a quick call, and most tools never look at it.
      get signal(): AbortSignal {
        return controller.signal;
      },
      callId,
      runId,
      context,
      reads,
      opening,
      approved,
      ask,
      progress: (update) => running && progress?.(update),
    });
    let output = typeof work === 'string' ? work : await waitFor(work, signal, timeoutMs);
    if (output === GAVE_UP) {
      controller.abort();
      if (!isReadOnly(tool)) output = await waitFor(work, undefined, GRACE_MS).catch(() => GAVE_UP as typeof GAVE_UP);
    }
    if (output === GAVE_UP) {
      const cause = signal?.aborted ? 'was stopped' : `did not finish in ${timeoutMs / 1000} s`;
      result = failure(call, `${tool.name} ${cause}.${isReadOnly(tool) ? '' : ' It may have taken effect.'}`);
    } else {
      result = toResult(call, output);
      if (tool.mcpServer) result.mcp = { arguments: args, result: output as ToolOutput };
    }
  } catch (error) {
    result = failure(call, `${tool.name} failed: ${messageOf(error)}`);
  }
  running = false;
  if (!isReadOnly(tool)) result.changes ??= [{ action: 'ran', subject: tool.title ?? tool.name }];
  return result;
}

function toResult({ id: callId, name }: { id: string; name: string }, output: unknown): ToolResult {
  // Plain JavaScript tools return plain data, which is as good as its JSON.
  if (!isRecord(output) || !(Array.isArray(output.content) || 'structuredContent' in output)) {
    return { callId, name, text: serialise(output), isError: false };
  }
  const { content = [], structuredContent, isError = false, _meta } = output as ToolOutput;
  const parts = content.map((part) =>
    part.type === 'text'
      ? serialise(part.text)
      : // An image's bytes would cost a fortune in tokens and tell the model nothing.
        JSON.stringify(part, (key, value) => (key === 'data' || key === 'blob' ? undefined : value)),
  );
  const text = parts.join('\n') || serialise(structuredContent);
  return {
    ..._meta?.mortise,
    callId,
    name,
    text,
    isError,
    ...(structuredContent !== undefined && { structuredContent }),
  };
}

function serialise(value: unknown): string {
  return typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
}
