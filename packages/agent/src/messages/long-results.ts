import type { Run } from '../run/run.ts';
import type { Tool, ToolResult } from '../tools/tool.ts';
import type { ResultRecord } from './message.ts';
import { estimateText } from './tokens.ts';

export const READ_RESULT = 'read_tool_result';

/** As much of `text` from `offset` as fits in `tokens`, and how to get the rest. */
function page(text: string, offset: number, tokens: number, callId: string): string {
  let part = text.slice(offset, offset + tokens * 3);
  while (estimateText(part) > tokens) part = part.slice(0, part.length * 0.8);
  if (offset + part.length >= text.length) return part;
  // Half of an emoji is not valid text, and some providers refuse it.
  part = part.replace(/[\ud800-\udbff]$/, '');
  const next = JSON.stringify({ callId, offset: offset + part.length });
  return `${part}\n[Cut: this has ${text.length} characters. For more, call ${READ_RESULT} with ${next}.]`;
}

/** What the model is shown of a result. A cut result still counts as a read, but of no field. */
export function clip(result: ToolResult, tokens: number): ResultRecord & { content: string } {
  const { text, reads, callId, name, keep } = result;
  if (keep || name === READ_RESULT || text.length <= tokens || estimateText(text) <= tokens) {
    return { content: text, ...(reads && { reads }), ...(keep && { keep }) };
  }
  const unread = reads?.map((read) => ({ ...read, shown: [] }));
  return { content: page(text, 0, tokens, callId), full: { [callId]: text }, ...(unread && { reads: unread }) };
}

/** The tool that pages through a cut result. The whole text is kept in the conversation. */
export function readResultTool(find: (runId: string) => Run | undefined): Tool {
  return {
    name: READ_RESULT,
    description: 'Read on in a result that was cut.',
    inputSchema: {
      type: 'object',
      properties: { callId: { type: 'string' }, offset: { type: 'integer', minimum: 0 } },
      required: ['callId', 'offset'],
    },
    annotations: { readOnlyHint: true },
    callback({ callId, offset }: { callId: string; offset: number }, { runId }): string {
      const run = find(runId);
      const messages = run ? [...run.state.history, ...run.state.messages] : [];
      const full = messages.flatMap((message) => ('full' in message && message.full?.[callId]) || []).pop();
      if (!run || !full) throw new Error(`no cut result has the callId "${callId}".`);
      return page(full, offset, run.resultTokens, callId);
    },
  };
}
