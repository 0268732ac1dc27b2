import type { Links, MarkedToken } from 'marked';
import { toBlocks } from './convert.ts';
import { lex } from './lexer.ts';
import { beginLongBlock, extendLongBlock, type LongBlock } from './long-block.ts';
import type { Block } from './tokens.ts';
import { withoutUndecidedLine } from './unfinished.ts';

/** The start of a text, which nothing that follows can change, a link definition excepted. */
interface Frozen {
  source: string;
  blocks: Block[];
  links: Links;
}

const NOTHING_FROZEN: Frozen = { source: '', blocks: [], links: {} };

/**
 * Parses a text again and again as it grows, reading only its unfinished end. A block, list item
 * or table row that did not change keeps its identity, so a renderer can skip it.
 */
export class MarkdownStream {
  private frozen = NOTHING_FROZEN;
  /** The definitions, as JSON, that the frozen blocks' links were resolved against. */
  private resolvedWith = '{}';
  private blocks: Block[] = [];
  private long: LongBlock | undefined;

  /** `text` is everything so far. While `streaming`, marks that are not closed yet count as closed. */
  update(text: string, { streaming = false }: { streaming?: boolean } = {}): Block[] {
    const whole = text.replace(/\r\n?/g, '\n');
    const source = streaming ? withoutUndecidedLine(whole) : whole;
    if (!source.startsWith(this.frozen.source)) this.frozen = NOTHING_FROZEN;
    try {
      const blocks = this.extend(source, streaming) ?? this.parse(source, streaming);
      this.blocks = blocks.map((block, index) => reuse(this.blocks[index], block));
      // `reuse` may have swapped a newly frozen block for its equal. Freezing that one spares comparing them again.
      this.frozen = { ...this.frozen, blocks: this.blocks.slice(0, this.frozen.blocks.length) };
    } catch (error) {
      // Thousands of nested quotes or marks overflow the stack. The reader still gets the text.
      if (!(error instanceof RangeError)) throw error;
      this.long = undefined;
      this.blocks = [{ type: 'code', language: '', text: source }];
    }
    return this.blocks;
  }

  /** The blocks, if the text has only added lines to the code or the table at its end. */
  private extend(source: string, streaming: boolean): Block[] | undefined {
    const extended = this.long && extendLongBlock(this.long, source, JSON.parse(this.resolvedWith), streaming);
    this.long = extended?.long;
    return extended && [...this.blocks.slice(0, -1), extended.block];
  }

  private parse(source: string, streaming: boolean): Block[] {
    const { frozen } = this;
    const tail = source.slice(frozen.source.length);
    const { tokens, links } = lex(tail, frozen.links, streaming);

    const definitions = JSON.stringify(links);
    if (definitions !== this.resolvedWith) {
      this.resolvedWith = definitions;
      this.frozen = NOTHING_FROZEN;
      if (frozen.source !== '') return this.parse(source, streaming);
    }

    const { count, length } = finishedPart(tokens, tail);
    if (count > 0) {
      const finished = tail.slice(0, length);
      this.frozen = {
        source: frozen.source + finished,
        blocks: [...frozen.blocks, ...toBlocks(tokens.slice(0, count))],
        links: definitions === '{}' ? {} : lex(finished, frozen.links, false).links,
      };
    }
    const blocks = [...this.frozen.blocks, ...toBlocks(tokens.slice(count))];
    const last = tokens[tokens.length - 1];
    if ((last?.type === 'code' || last?.type === 'table') && source.endsWith(last.raw)) {
      this.long = beginLongBlock(source, source.length - last.raw.length, blocks[blocks.length - 1]);
    }
    return blocks;
  }
}

export function parseMarkdown(text: string, options?: { streaming?: boolean }): Block[] {
  return new MarkdownStream().update(text, options);
}

/**
 * A blank line does not end a block: `2` after a list may yet become `2.` and join it. Blocks are
 * finished once a blank line and then the whole first line of another block have followed them.
 */
function finishedPart(tokens: MarkedToken[], source: string): { count: number; length: number } {
  const lastLineEnd = source.lastIndexOf('\n');
  let finished = { count: 0, length: 0 };
  let offset = 0;
  for (const [index, token] of tokens.entries()) {
    // marked rewrites the `raw` of a few odd blocks, and offsets mean nothing after one.
    if (offset > lastLineEnd || !source.startsWith(token.raw, offset)) break;
    if (token.type !== 'space' && source.endsWith('\n\n', offset)) finished = { count: index, length: offset };
    offset += token.raw.length;
  }
  return finished;
}

/** `next`, with each part that equals the part at the same place in `previous` taken from there. */
function reuse<Value>(previous: unknown, next: Value): Value {
  if (previous === next || !isContainer(previous) || !isContainer(next)) return next;
  const keys = Object.keys(next);
  let same = keys.length === Object.keys(previous).length;
  for (const key of keys) {
    const part = reuse(previous[key], next[key]);
    (next as Record<string, unknown>)[key] = part;
    same &&= key in previous && part === previous[key];
  }
  return same ? (previous as Value) : next;
}

function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}
