// From a client's messages to the model's.
import type { AgentMessage, UserMessage } from '@mortise/agent';
import type { ClientRequest, ClientTurn } from '../runs/client-turn.ts';
import type { Content, Message, RunInput } from './run-input.ts';

export type ClientUserMessage = Extract<Message, { role: 'user' }>;

const IMAGE_TYPE = /^image\/(png|jpeg|webp|gif)$/;

/** The turn that `request` begins. */
export function clientTurn({ messages, tools, context }: RunInput, request: ClientUserMessage): ClientTurn {
  const earlier = messages.slice(0, messages.indexOf(request));
  const instructions = messages.flatMap((message): AgentMessage[] =>
    message.role === 'system' || message.role === 'developer' ? [{ role: 'system', content: message.content }] : [],
  );
  // It changes from run to run, so it goes last, where it spoils no provider's cache.
  const grounding = context.map(({ description, value }) => `\n\n${description}:\n${value}`).join('');
  return {
    client: { messageId: request.id, tools },
    show: (message, stored) => ({
      message: { ...message, content: message.content + grounding },
      history: [...instructions, ...historyOf(earlier, stored)],
    }),
  };
}

/**
 * The client says which turns there are, so it may edit, regenerate or bring its own. A turn that ran here is taken
 * from the store, which also has what the model had read and its signed reasoning. One that was left waiting is not,
 * since only the client has its last result.
 */
function historyOf(messages: Message[], stored: AgentMessage[]): AgentMessage[] {
  const storedTurns = new Map(
    splitBefore(stored, (message) => message.role === 'user' && !message.note).map((turn) => [
      (turn[0] as ClientRequest).client?.messageId,
      turn,
    ]),
  );
  return splitBefore(messages, ({ role }) => role === 'user').flatMap((turn) => {
    const [request] = turn;
    const ours = request?.role === 'user' ? storedTurns.get(request.id) : undefined;
    const isWhole = ours && !ours.some((message) => message.role === 'assistant' && message.paused);
    return isWhole ? ours : turn.flatMap((message) => convert(message, turn));
  });
}

function splitBefore<Item>(items: Item[], isFirst: (item: Item) => boolean): Item[][] {
  const groups: Item[][] = [];
  for (const item of items) {
    if (groups.length === 0 || isFirst(item)) groups.push([]);
    groups.at(-1)?.push(item);
  }
  return groups;
}

function convert(message: Message, turn: Message[]): AgentMessage[] {
  switch (message.role) {
    case 'user':
      return [userMessage(message)];
    case 'assistant': {
      const toolCalls = message.toolCalls?.map(({ id, function: call }) => ({ id, ...call }));
      return [{ role: 'assistant', content: message.content ?? '', toolCalls }];
    }
    case 'tool': {
      const { toolCallId } = message;
      const calls = turn.flatMap((other) => (other.role === 'assistant' && other.toolCalls) || []);
      const name = calls.find(({ id }) => id === toolCallId)?.function.name ?? '';
      return [{ role: 'tool', toolCallId, name, content: resultText(message) }];
    }
    default:
      return [];
  }
}

/** The protocol wants a part that the model cannot take skipped. */
export function userMessage({ content }: ClientUserMessage): UserMessage {
  const images = (typeof content === 'string' ? [] : content).flatMap(({ type, source }) => {
    if (type !== 'image' || !source) return [];
    if (source.type === 'url' && source.value.startsWith('data:image/')) return source.value;
    const isInline = source.type === 'data' && IMAGE_TYPE.test(source.mimeType ?? '');
    return isInline ? `data:${source.mimeType};base64,${source.value}` : [];
  });
  return { role: 'user', content: textOf(content), ...(images.length > 0 && { images }) };
}

export function resultText({ content, error }: Extract<Message, { role: 'tool' }>): string {
  return error ? `It failed: ${error}\n${textOf(content)}`.trim() : textOf(content);
}

function textOf(content: Content): string {
  return typeof content === 'string' ? content : content.map(({ text }) => text ?? '').join('');
}
