import { tryParse } from '../json/values.ts';
import type { Chunk } from './chunk.ts';

const GROWING_FIELDS = ['arguments', 'content', 'reasoning_content', 'reasoning'];
const STRING_VALUE = /\s*"(?:[^"\\]|\\.)*"/y;
const LONGEST_PATTERN = 2000;

/** A chunk, and its text on either side of the string at `holder[field]`. */
interface Pattern {
  chunk: Chunk;
  holder: Record<string, unknown>;
  field: string;
  before: string;
  after: string;
}

/**
 * Parses the chunks of one reply. Most differ from the last in a single string, so then only that is parsed,
 * and put in the last chunk. A result is therefore good only until the next call.
 */
export class ChunkParser {
  private pattern: Pattern | undefined;
  /** Runs out on a stream whose chunks have no pattern, such as one with a counter in each. */
  private patience = 6;

  parse(text: string): Chunk | undefined {
    if (this.pattern) {
      const { chunk, holder, field, before, after } = this.pattern;
      const end = text.length - after.length;
      // Comparing slices is faster than startsWith and endsWith.
      const value =
        text.slice(end) === after &&
        text.slice(0, before.length) === before &&
        tryParse(text.slice(before.length, end));
      if (typeof value === 'string') {
        this.patience++;
        holder[field] = value;
        return chunk;
      }
    }
    const chunk = tryParse(text) as Chunk | undefined;
    this.pattern = chunk && this.patience-- > 0 && text.length < LONGEST_PATTERN ? patternOf(text, chunk) : undefined;
    return chunk;
  }
}

function patternOf(text: string, chunk: Chunk): Pattern | undefined {
  const delta = chunk.choices?.[0]?.delta;
  const holder: Record<string, unknown> = Object(delta?.tool_calls?.[0]?.function ?? delta);
  const field = GROWING_FIELDS.find((name) => holder[name]);
  const key = `"${field}":`;
  const at = text.indexOf(key);
  STRING_VALUE.lastIndex = at + key.length;
  // A key that occurs twice may be found in the wrong object.
  if (!field || at < 0 || at !== text.lastIndexOf(key) || !STRING_VALUE.test(text)) return undefined;
  return { chunk, holder, field, before: text.slice(0, at + key.length), after: text.slice(STRING_VALUE.lastIndex) };
}
