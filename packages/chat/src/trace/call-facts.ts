import type { TaskStatus, ToolActivity } from '@mortise/agent';

export function statusOf({ result }: ToolActivity, running: boolean | undefined): TaskStatus {
  if (result) return result.isError ? 'failed' : 'completed';
  return running ? 'call_tool' : 'pending';
}

/** Arguments that are still arriving, or malformed, are shown as the model wrote them. */
export function shownArguments({ arguments: json, result }: ToolActivity): string {
  try {
    return result ? JSON.stringify(JSON.parse(json), null, 2) : json;
  } catch {
    return json;
  }
}
