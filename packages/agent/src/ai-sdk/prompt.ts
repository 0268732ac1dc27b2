import { tryParse } from '../json/values.ts';
import { foldNotes } from '../messages/fold-notes.ts';
import type { AgentMessage, AssistantMessage } from '../messages/message.ts';
import type { ModelRequest } from '../model/model.ts';
import type { AiSdkModel, Block } from './specification.ts';

/** Anthropic caches only up to a marked message. Other providers ignore the mark. */
const CACHE_MARK = { anthropic: { cacheControl: { type: 'ephemeral' } } };

/** Names a model in a message's `echo`, so that no other is sent what it cannot read. */
export function sourceOf(model: AiSdkModel): string {
  return `ai-sdk:${model.provider}:${model.modelId}`;
}

export function toPrompt({ systemPrompt, messages }: ModelRequest, model: AiSdkModel): object[] {
  const prompt = foldNotes(messages).map((message, index, all) => ({
    role: message.role,
    content: contentOf(message, model),
    ...(index === all.length - 1 && { providerOptions: CACHE_MARK }),
  }));
  const system = systemPrompt ? [{ role: 'system', content: systemPrompt, providerOptions: CACHE_MARK }] : [];
  // Gemini wants the results of one reply's calls in one message.
  return prompt.reduce((merged: { role: string; content: unknown }[], message) => {
    const last = merged.at(-1);
    if (message.role !== 'tool' || last?.role !== 'tool') merged.push(message);
    else Object.assign(last, message, { content: [last.content, message.content].flat() });
    return merged;
  }, system);
}

function contentOf(message: AgentMessage, model: AiSdkModel): string | object[] {
  switch (message.role) {
    case 'system':
      return message.content;
    case 'user':
      return [...textPart(message.content), ...(message.images ?? []).map((url) => imagePart(url, model))];
    case 'assistant':
      return assistantParts(message, model);
    case 'tool': {
      const output = { type: message.isError ? 'error-text' : 'text', value: message.content };
      return [{ type: 'tool-result', toolCallId: message.toolCallId, toolName: message.name, output }];
    }
  }
}

function textPart(text: string): Block[] {
  return text ? [{ type: 'text', text }] : [];
}

function assistantParts({ content, toolCalls = [], echo }: AssistantMessage, model: AiSdkModel): object[] {
  const isOwn = echo?.source === sourceOf(model);
  const blocks = isOwn ? (echo.blocks as Block[]) : [];
  // A caller or compaction may have changed the text since.
  const isIntact = blocks.map(({ type, text }) => (type === 'text' ? text : '')).join('') === content;
  return [
    ...(isIntact ? blocks : [...blocks.filter(({ type }) => type === 'reasoning'), ...textPart(content)]),
    ...toolCalls.map((call) => ({
      type: 'tool-call',
      toolCallId: call.id,
      toolName: call.name,
      input: tryParse(call.arguments) ?? {},
      providerOptions: isOwn ? call.echo?.extra_content : undefined,
    })),
  ];
}

function imagePart(url: string, { specificationVersion }: AiSdkModel): object {
  const [head, mediaType = 'image/*'] = /^data:([^;,]+);base64,/.exec(url) ?? [];
  const source = head ? { type: 'data', data: url.slice(head.length) } : { type: 'url', url: new URL(url) };
  return { type: 'file', mediaType, data: specificationVersion === 'v4' ? source : (source.data ?? source.url) };
}
