import type { AgentMessage, Read } from '../messages/message.ts';
import { estimateMessage, estimateText } from '../messages/tokens.ts';
import type { Model, ToolDefinition } from '../model/model.ts';
import type { Run } from './run.ts';

/** The share of the window that a request may fill. The rest is for the reply. */
const REQUEST_SHARE = 0.8;
const LEAST_BUDGET = 500;
const MOST_RESULT_TOKENS = 16_000;

const toolTokens = new WeakMap<readonly ToolDefinition[], number>();
/** The windows that providers have named in their refusals, so that later runs need not be refused too. */
export const statedWindows: WeakMap<Model, number> = new WeakMap();
const lengthOf = (text: string): number => text.length;

/** What is left of the window for the conversation, once the parts that every request repeats are in. */
export function budgetFor(
  contextTokens: number,
  systemPrompt: string,
  tools: readonly ToolDefinition[],
  examples: readonly AgentMessage[],
): Pick<Run, 'budget' | 'resultTokens'> {
  const forTools = toolTokens.get(tools) ?? estimateText(JSON.stringify(tools));
  toolTokens.set(tools, forTools);
  const fixed = examples.reduce(
    (sum, message) => sum + estimateMessage(message),
    forTools + estimateText(systemPrompt),
  );
  const budget = Math.max(Math.floor(contextTokens * REQUEST_SHARE) - fixed, LEAST_BUDGET);
  return { budget, resultTokens: Math.min(Math.floor(budget * 0.6), MOST_RESULT_TOKENS) };
}

/** The conversation as the model will see it. The stored history is never compacted, only this view of it. */
export async function visibleMessages({ state, budget }: Run): Promise<AgentMessage[]> {
  const messages = [...state.history, ...state.messages];
  const most = messages.reduce((sum, message) => sum + estimateMessage(message, lengthOf), 0);
  return most <= budget ? messages : (await import('../messages/compaction.ts')).compact(messages, budget);
}

export function readsIn(messages: readonly AgentMessage[]): Read[] {
  return messages.flatMap((message) => ('reads' in message && message.reads) || []);
}
