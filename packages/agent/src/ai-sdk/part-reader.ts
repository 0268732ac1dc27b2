import type { CallFragment, Chunk, Delta } from '../model/chunk.ts';
import type { ReplyBuilder } from '../model/reply-builder.ts';
import type { Block, BlockPart, FinishPart, StreamPart } from './specification.ts';

const ENDINGS = ['stop', 'length', 'tool-calls', 'content-filter'];

/** Feeds a stream's parts to a reply as chunks, and keeps its text and reasoning as the provider wants them back. */
export class PartReader {
  readonly blocks: Block[] = [];
  private readonly open = new Map<string, Block>();
  private readonly streamedCalls = new Set<string>();
  private readonly reply: ReplyBuilder;

  constructor(reply: ReplyBuilder) {
    this.reply = reply;
  }

  read(part: StreamPart): void {
    if (part.type === 'error') throw part.error;
    if (part.type === 'finish') this.reply.add(lastChunk(part));
    else if (part.type === 'tool-input-start') this.addToCall({ id: part.id, function: { name: part.toolName } });
    else if (part.type === 'tool-input-delta') {
      if (part.delta) this.streamedCalls.add(part.id);
      this.addToCall({ id: part.id, function: { arguments: part.delta } });
    } else if (part.type === 'tool-call') {
      const { toolCallId: id, toolName: name, input, providerMetadata: extra_content } = part;
      this.addToCall({ id, extra_content, function: { name, arguments: this.streamedCalls.has(id) ? '' : input } });
    } else if (/^(text|reasoning)-(start|delta|end)$/.test(part.type)) this.addToBlock(part);
  }

  private addToBlock({ type: partType, id, delta = '', providerMetadata }: BlockPart): void {
    const type = partType.startsWith('text') ? 'text' : 'reasoning';
    let block = this.open.get(type + id);
    if (!block || partType.endsWith('start')) {
      block = { type, text: '' };
      this.open.set(type + id, block);
      this.blocks.push(block);
    }
    block.text += delta;
    block.providerOptions = providerMetadata ?? block.providerOptions;
    this.add(type === 'text' ? { content: delta } : { reasoning: delta });
  }

  private addToCall(fragment: CallFragment): void {
    this.add({ tool_calls: [fragment] });
  }

  private add(delta: Delta): void {
    this.reply.add({ choices: [{ delta }] });
  }
}

function lastChunk({ finishReason, usage }: FinishPart): Chunk {
  const { unified, raw } = typeof finishReason === 'string' ? { unified: finishReason, raw: undefined } : finishReason;
  const { inputTokens: input, outputTokens: output } = usage;
  // Most providers finish a stream that was cut like any other, only with no reason.
  const isWhole = ENDINGS.includes(unified) || (unified === 'other' && raw !== undefined);
  return {
    choices: [{ finish_reason: isWhole ? unified.replace('-', '_') : null }],
    usage: {
      prompt_tokens: typeof input === 'object' ? input.total : input,
      completion_tokens: typeof output === 'object' ? output.total : output,
      cached_tokens: typeof input === 'object' ? input.cacheRead : usage.cachedInputTokens,
    },
  };
}
