import type { AgentMessage } from './message.ts';

/**
 * Appends each runtime note to the user or tool message before it. Some providers refuse a user message
 * after a tool message, and a tool's output should not gain the standing of something that the user said.
 */
export function foldNotes(messages: readonly AgentMessage[]): AgentMessage[] {
  const folded: AgentMessage[] = [];
  for (const message of messages) {
    const last = folded[folded.length - 1];
    if (message.role === 'user' && message.note && (last?.role === 'user' || last?.role === 'tool')) {
      folded[folded.length - 1] = { ...last, content: `${last.content}\n\n${message.content}` };
    } else {
      folded.push(message);
    }
  }
  return folded;
}
