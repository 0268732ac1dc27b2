import { randomUUID } from 'node:crypto';
import {
  AgentError,
  type AssistantMessage,
  type ModelReply,
  type ModelRequest,
  type ReplyListener,
  type ToolCall,
} from '@mortise/agent';
import type { ChatFunctions, ChatItem, ChatWrapper, GenerateOptions, LlamaChat, Weights } from './engine/engine-api.ts';
import { chatHistory } from './prompt/chat-history.ts';
import { type Prompt, type PromptReader, readPrompt } from './prompt/read-prompt.ts';
import { chatFunctions } from './tools/chat-functions.ts';

export interface LoadedModel extends PromptReader {
  chat: LlamaChat;
  template: ChatWrapper;
  weights: Weights;
}

const LONGEST_REPLY = 2048;
const SHORTEST_REPLY = 256;
/** When its context fills, the engine drops text without a word. This margin keeps it from ever being full. */
const SPARE_TOKENS = 64;

export async function generateReply(
  model: LoadedModel,
  request: ModelRequest,
  listener: ReplyListener,
): Promise<ModelReply> {
  const { sequence } = model;
  const history = chatHistory(request.systemPrompt, request.messages);
  const functions = chatFunctions(request.tools);
  const prompt = promptOf(model, history, functions);
  const inputTokens = prompt.tokens.length;

  const room = sequence.contextSize - SPARE_TOKENS - inputTokens;
  if (room < SHORTEST_REPLY) {
    throw new AgentError(
      'context_too_long',
      `The request takes ${inputTokens} tokens, and the local model holds ${sequence.contextSize} with its reply. Start a new conversation, ask about less at a time, or use a larger model.`,
    );
  }

  const cachedTokens = await readPrompt(model, prompt, request.signal);
  const message: AssistantMessage = { role: 'assistant', content: '' };
  const writtenBefore = sequence.tokenMeter.usedOutputTokens;
  const { metadata } = await model.chat.generateResponse(history, {
    functions,
    documentFunctionParams: false,
    signal: request.signal,
    maxTokens: Math.min(room, LONGEST_REPLY),
    temperature: 0,
    // An edit copies ids and words from the prompt, which a penalty on repeats would discourage.
    repeatPenalty: false,
    ...streamInto(message, listener),
  });
  const outputTokens = sequence.tokenMeter.usedOutputTokens - writtenBefore;
  return {
    message,
    truncated: metadata.stopReason === 'maxTokens',
    usage: { inputTokens, outputTokens, cachedTokens },
  };
}

function promptOf({ template, weights }: LoadedModel, history: ChatItem[], functions: ChatFunctions): Prompt {
  const tokenize = (chatHistory: ChatItem[]): number[] =>
    template
      .generateContextState({ chatHistory, availableFunctions: functions, documentFunctionParams: false })
      .contextText.tokenize(weights.tokenizer);

  const tokens = tokenize(history);
  const lastRequest = history.findLastIndex((item) => item.type === 'user');
  const earlier = tokenize(history.slice(0, lastRequest));
  const difference = earlier.findIndex((token, index) => token !== tokens[index]);
  return { tokens, shared: difference < 0 ? earlier.length : difference };
}

function streamInto(
  message: AssistantMessage,
  listener: ReplyListener,
): Pick<GenerateOptions, 'onResponseChunk' | 'onFunctionCallParamsChunk'> {
  const calls: ToolCall[] = [];
  return {
    onResponseChunk({ text, segmentType }): void {
      if (!text) return;
      if (segmentType) {
        message.reasoning = (message.reasoning ?? '') + text;
        listener.onReasoning(text);
      } else {
        message.content += text;
        listener.onText(text);
      }
    },
    onFunctionCallParamsChunk({ callIndex, functionName, paramsChunk }): void {
      let call = calls[callIndex];
      if (!call) {
        call = { id: `call_${randomUUID()}`, name: functionName, arguments: '' };
        calls.push(call);
        message.toolCalls = calls;
        listener.onToolCallStart(call);
      }
      // The grammar ends the arguments with blank lines. In JSON a raw line break is never part of a value.
      const fragment = paramsChunk.replaceAll('\n', '');
      if (!fragment) return;
      call.arguments += fragment;
      listener.onToolCallDelta(fragment, call);
    },
  };
}
