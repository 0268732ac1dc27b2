import { AgentError } from '../errors.ts';
import { isRecord, tryParse } from '../json/values.ts';
import type { AgentMessage, AssistantMessage, ToolCall, ToolMessage } from './message.ts';

const NO_RESULT = 'No result: the run was interrupted. This call may or may not have taken effect.';
const NO_ANSWER: AssistantMessage = { role: 'assistant', content: '[This turn ended without an answer.]' };

export function toolMessage(call: { id: string; name: string }, content: string): ToolMessage {
  return { role: 'tool', toolCallId: call.id, name: call.name, content };
}

/** Providers refuse a history in which a call's arguments are not a JSON object. */
export function withValidArguments(call: ToolCall): ToolCall {
  return isRecord(tryParse(call.arguments)) ? call : { ...call, arguments: '{}' };
}

export function isRequest(message: AgentMessage | undefined): boolean {
  return message?.role === 'user' && !message.note;
}

/**
 * Makes history that a provider will accept before a new request: every call has one result, directly
 * after it, and every result has a call. Valid history comes back with the same messages.
 */
export function repairHistory(history: readonly AgentMessage[]): AgentMessage[] {
  const repaired: AgentMessage[] = [];
  const closeTurn = (): void => {
    const last = repaired[repaired.length - 1];
    if (last?.role === 'tool' || (last?.role === 'user' && last.note)) repaired.push(NO_ANSWER);
  };

  for (const [index, message] of history.entries()) {
    assertShape(message, index);
    if (message.role === 'assistant') {
      const calls = message.toolCalls ?? [];
      const content = message.content ?? '';
      if (calls.length > 0) {
        repaired.push({ ...message, content, toolCalls: calls.map(withValidArguments) });
        repaired.push(...resultsOf(calls, history, index + 1));
      } else if (content.trim()) {
        repaired.push(message.toolCalls ? { ...message, toolCalls: undefined } : message);
      }
    } else if (message.role !== 'tool') {
      if (message.role === 'user' && message.resumed) dropPausedTurn(repaired);
      if (isRequest(message)) closeTurn();
      repaired.push(message);
    }
  }
  closeTurn();
  return repaired;
}

/** Ids may repeat from reply to reply, so results are looked for only up to the next reply. */
function resultsOf(calls: ToolCall[], history: readonly AgentMessage[], from: number): ToolMessage[] {
  const results = new Map<string, ToolMessage>();
  for (let at = from; at < history.length && history[at]?.role !== 'assistant'; at++) {
    const message = history[at];
    if (message?.role === 'tool' && !results.has(message.toolCallId)) results.set(message.toolCallId, message);
  }
  return calls.map((call) => results.get(call.id) ?? { ...toolMessage(call, NO_RESULT), isError: true });
}

function dropPausedTurn(messages: AgentMessage[]): void {
  const last = messages[messages.length - 1];
  if (last?.role !== 'assistant' || !last.paused) return;
  while (messages.length > 0 && !isRequest(messages.pop()));
}

/** A message in another library's shape would lose its calls or parts without a word. */
function assertShape(message: AgentMessage, index: number): void {
  const known = isRecord(message) && ['system', 'user', 'assistant', 'tool'].includes(message.role);
  const text = known && (typeof message.content === 'string' || (message.role === 'assistant' && !message.content));
  if (text && !('tool_calls' in message) && !('tool_call_id' in message)) return;
  throw new AgentError(
    'invalid_input',
    `history[${index}] is not an AgentMessage: it needs a role and text content, and names calls toolCalls and toolCallId.`,
  );
}
