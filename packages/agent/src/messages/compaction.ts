import type { AgentMessage } from './message.ts';
import { isRequest } from './repair-history.ts';
import { estimateMessage } from './tokens.ts';

const DROPPED = '[Dropped to save room.]';
/** Text this short is worth less than the note that would replace it. */
const SHORT = 200;
/** Room is freed in steps of this share of the budget, so that the prompt's prefix seldom changes. */
const STEP = 0.4;

/**
 * Fits a conversation into `budget` tokens, with no model call. First to go are the results and arguments
 * of earlier turns, then those turns, and last the older results of this turn. The request, its plan and
 * results marked `keep` stay, and the first request stays for as long as there is room.
 */
export function compact(messages: readonly AgentMessage[], budget: number): AgentMessage[] {
  const view: (AgentMessage | undefined)[] = [...messages];
  const sizeOf = (message: AgentMessage | undefined): number => (message ? estimateMessage(message) : 0);
  let size = messages.reduce((sum, message) => sum + sizeOf(message), 0);
  if (size <= budget) return [...messages];

  const target = size - Math.ceil((size - budget) / (budget * STEP)) * budget * STEP;
  const replace = (index: number, message: AgentMessage | undefined): void => {
    size += sizeOf(message) - sizeOf(view[index]);
    view[index] = message;
  };
  const starts = messages.flatMap((message, index) => (isRequest(message) ? index : []));
  const current = starts.pop() ?? 0;
  const dropTurn = (start: number, end: number): void => {
    const holdsKept = messages.slice(start, end).some((message) => 'keep' in message && message.keep);
    if (holdsKept) return;
    for (let index = start; index < end; index++) if (messages[index]?.role !== 'system') replace(index, undefined);
  };

  for (let index = 0; index < current && size > target; index++) replace(index, shrink(view[index]));
  for (let turn = 1; turn < starts.length && size > target; turn++) {
    const end = starts[turn + 1] ?? current;
    // The turn just before this one is often what the request refers to, so it goes only if it must.
    if (end < current || size > budget) dropTurn(starts[turn] ?? 0, end);
  }
  if (size > budget && starts[0] !== undefined) dropTurn(starts[0], starts[1] ?? current);

  const lastReply = messages.findLastIndex((message) => message.role === 'assistant');
  if (size > budget) {
    for (let index = current; index < lastReply && size > target; index++) {
      if (!isPlan(view[index])) replace(index, shrink(view[index]));
    }
  }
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
