import type { Links } from 'marked';
import { toBlocks } from './convert.ts';
import { lex } from './lexer.ts';
import type { Block } from './tokens.ts';

type Lined = Extract<Block, { type: 'code' | 'table' }>;

/** A fenced code block or a table that ends a text. Its earlier lines are settled, and need not be read again. */
export interface LongBlock {
  /** The text up to the end of its last whole line. */
  source: string;
  /** The opening fence, or the table's header and delimiter rows. */
  head: string;
  /** Where the lines that are not settled begin: at the last whole one, which may still have marks to close. */
  from: number;
  settled: Lined;
}

/** `block`, which runs from `start` to the end of `source`, if it is one whose lines can settle. */
export function beginLongBlock(source: string, start: number, block: Block | undefined): LongBlock | undefined {
  if (block?.type !== 'code' && block?.type !== 'table') return undefined;
  const head = (block.type === 'code' ? /^(```|~~~).*\n/ : /^.*\n.*\n/).exec(source.slice(start))?.[0];
  if (!head) return undefined;
  const settled = block.type === 'code' ? { ...block, text: '' } : { ...block, rows: [] };
  return settle({ source, head, from: start + head.length, settled }, source, block);
}

/** The block as `source` has it, unless that has ended it or is another text. */
export function extendLongBlock(
  long: LongBlock,
  source: string,
  links: Links,
  streaming: boolean,
): { block: Block; long: LongBlock | undefined } | undefined {
  if (!source.startsWith(long.source)) return undefined;
  const { tokens } = lex(long.head + source.slice(long.from), links, streaming);
  const [rest] = toBlocks(tokens);
  if (tokens.length > 1 || rest?.type !== long.settled.type) return undefined;
  return { block: join(long.settled, rest), long: settle(long, source, rest) };
}

/** Settles the whole lines of `rest`, which is what the unsettled text parsed to, all but the last. */
function settle({ head, from, settled }: LongBlock, source: string, rest: Lined): LongBlock | undefined {
  const lines = source.slice(from).split('\n');
  const unfinished = lines.pop() as string;
  if (lines.pop() === undefined) return undefined;
  const text = lines.map((line) => `${line}\n`).join('');
  // Otherwise these lines are not simply the block's own: one closes it, say.
  if (rest.type === 'code' ? !rest.text.startsWith(text) : rest.rows.length <= lines.length) return undefined;
  const added = rest.type === 'code' ? { ...rest, text } : { ...rest, rows: rest.rows.slice(0, lines.length) };
  const whole = source.slice(0, source.length - unfinished.length);
  return { source: whole, head, from: from + text.length, settled: join(settled, added) };
}

function join(first: Lined, second: Lined): Lined {
  return first.type === 'code'
    ? { ...first, text: first.text + (second as typeof first).text }
    : { ...first, rows: [...first.rows, ...(second as typeof first).rows] };
}
