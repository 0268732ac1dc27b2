import { AgentError, type AgentMessage, type AssistantMessage } from '@mortise/agent';
import type { ChatCall, ChatItem } from '../engine/engine-api.ts';

/** A conversation as the engine takes it, ending with the model's turn, which may be under way. */
export function chatHistory(systemPrompt: string, messages: readonly AgentMessage[]): ChatItem[] {
  const items: ChatItem[] = systemPrompt ? [{ type: 'system', text: systemPrompt }] : [];
  const modelTurn = (): (string | ChatCall)[] => {
    const last = items.at(-1);
    if (last?.type === 'model') return last.response;
    const response: (string | ChatCall)[] = [];
    items.push({ type: 'model', response });
    return response;
  };

  for (const [index, message] of messages.entries()) {
    if (message.role === 'system') items.push({ type: 'system', text: message.content });
    if (message.role === 'assistant') modelTurn().push(...responseOf(message, messages.slice(index + 1)));
    if (message.role !== 'user') continue;

    if (message.images?.length) {
      throw new AgentError('invalid_input', 'The local model reads only text. Send the message without its images.');
    }
    const last = items.at(-1);
    if (last?.type !== 'user') items.push({ type: 'user', text: message.content });
    // A small model acts on what it read last, so the request stays below the runtime's notes.
    else last.text = message.note ? `${message.content}\n\n${last.text}` : `${last.text}\n\n${message.content}`;
  }
  modelTurn();
  return items;
}

/** The engine keeps a call and its result together, inside the model's turn. */
function responseOf({ content, toolCalls = [] }: AssistantMessage, later: AgentMessage[]): (string | ChatCall)[] {
  const calls = toolCalls.map(
    (call, index): ChatCall => ({
      type: 'functionCall',
      name: call.name,
      params: parsedOrText(call.arguments),
      result: later.find((message) => message.role === 'tool' && message.toolCallId === call.id)?.content,
      startsNewChunk: index === 0,
    }),
  );
  return content ? [content, ...calls] : calls;
}

/** A call that was cut short stays in the history, and its arguments are not JSON. */
function parsedOrText(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return json;
  }
}
