import type { AgentMessage } from './message.ts';

const TOKENS_PER_MESSAGE = 8;
const TOKENS_PER_IMAGE = 1500;

/** A high estimate, with no tokenizer: three ASCII characters to a token, and one of any other. */
export function estimateText(text: string): number {
  const ascii = text.replace(/[^\0-~]+/g, '').length;
  return Math.ceil(ascii / 3) + text.length - ascii;
}

/** With `measure` as plain length, this is an upper bound that costs nothing to compute. */
export function estimateMessage(message: AgentMessage, measure: (text: string) => number = estimateText): number {
  let tokens = TOKENS_PER_MESSAGE + measure(message.content);
  if (message.role === 'user') tokens += (message.images?.length ?? 0) * TOKENS_PER_IMAGE;
  if (message.role === 'assistant') {
    tokens += measure(message.reasoning ?? '');
    for (const call of message.toolCalls ?? []) tokens += TOKENS_PER_MESSAGE + measure(call.arguments);
  }
  return tokens;
}
