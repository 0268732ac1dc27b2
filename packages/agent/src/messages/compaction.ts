import type { AgentMessage } from './message.ts';
import { isRequest } from './repair-history.ts';
import { estimateMessage } from './tokens.ts';

const DROPPED = '[Dropped to save room.]';
/** Text this short is worth less than the note that would replace it. */
const SHORT = 200;
/** Once over the budget, the conversation is cut to this share of it, so that the next cut is a long way off. */
const TARGET = 0.6;

/**
 * Fits a conversation into `budget` tokens, with no model call. First to go are the results and arguments
 * of earlier turns, then those turns, and last the older results of this turn. The request, its plan and
 * results marked `keep` stay, and the first request stays for as long as there is room.
 *
 * It replays the conversation from the start, so it makes the cuts that it made for every earlier call,
 * and the provider's cache of that prefix holds until the next cut.
 */
export function compact(messages: readonly AgentMessage[], budget: number): AgentMessage[] {
  const view: (AgentMessage | undefined)[] = [];
  const turnStarts: number[] = [];
  const target = budget * TARGET;
  let size = 0;
  let lastReply = 0;
  let nextToShrink = 0;
  let nextToDrop = 1;

  function replace(index: number, message: AgentMessage | undefined): void {
    const old = view[index];
    if (message === old) return;
    size += (message ? estimateMessage(message) : 0) - (old ? estimateMessage(old) : 0);
    view[index] = message;
  }

  function dropTurn(turn: number): void {
    const start = turnStarts[turn] ?? 0;
    const whole = messages.slice(start, turnStarts[turn + 1]);
    if (whole.some((message) => 'keep' in message && message.keep)) return;
    for (const [offset, { role }] of whole.entries()) if (role !== 'system') replace(start + offset, undefined);
  }

  function cut(): void {
    const currentTurn = turnStarts.length - 1;
    const currentStart = turnStarts[currentTurn] ?? 0;
    for (; nextToShrink < currentStart && size > target; nextToShrink++)
      replace(nextToShrink, shrink(view[nextToShrink]));
    // The turn just before this one is often what the request refers to, so it outlasts this turn's old results.
    while (nextToDrop < currentTurn - 1 && size > target) dropTurn(nextToDrop++);
    for (let index = currentStart; index < lastReply && size > target; index++) {
      const isOpening = index === currentStart + 1 && view[index]?.role === 'user';
      if (!isOpening && !isPlan(view[index])) replace(index, shrink(view[index]));
    }
    if (nextToDrop < currentTurn && size > budget) dropTurn(nextToDrop++);
    if (currentTurn > 0 && size > budget) dropTurn(0);
    for (let index = currentStart; index < lastReply && size > budget; index++) replace(index, shrink(view[index]));
  }

  for (const [index, message] of messages.entries()) {
    if (message.role === 'assistant' && size > budget) cut();
    if (message.role === 'assistant') lastReply = index;
    if (isRequest(message)) turnStarts.push(index);
    replace(index, message);
  }
  if (size > budget) cut();
  return view.filter((message) => message !== undefined);
}

function isPlan(message: AgentMessage | undefined): boolean {
  return message?.role === 'assistant' && Boolean(message.toolCalls?.some((call) => call.name === 'submit_plan'));
}

/** A message without its bulk. Its reads go too: the model can no longer see what they showed. */
function shrink(message: AgentMessage | undefined): AgentMessage | undefined {
  if (message?.role === 'assistant') {
    const toolCalls = message.toolCalls?.map((call) =>
      call.arguments.length > SHORT ? { ...call, arguments: JSON.stringify({ note: DROPPED }) } : call,
    );
    return { ...message, toolCalls };
  }
  const isResult = message?.role === 'tool' || (message?.role === 'user' && message.note);
  if (!isResult || message.keep) return message;
  const content =
    message.content.length > SHORT ? `${message.content.slice(0, SHORT / 2)}… ${DROPPED}` : message.content;
  return { ...message, content, reads: undefined };
}
