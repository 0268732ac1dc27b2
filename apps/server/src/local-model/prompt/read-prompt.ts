import type { Sequence } from '../engine/engine-api.ts';
import type { SavedPrefixes } from './saved-prefixes.ts';

export interface Prompt {
  tokens: number[];
  /** How many of them come before the last request: in a new conversation, the part that all prompts share. */
  shared: number;
}

export interface PromptReader {
  sequence: Sequence;
  saved: SavedPrefixes;
  /** The engine cannot be interrupted while it reads, so it gets this many tokens at a time. */
  stride: number;
}

const SHORTEST_SAVED = 256;
/** Templates rewrite the opening of the model's turn once it has spoken, so the checkpoint goes before that. */
const TURN_OPENING = 16;

/** Has the model read all but the end of a prompt. Resolves with the number of tokens that it already knew. */
export async function readPrompt(
  reader: PromptReader,
  { tokens, shared }: Prompt,
  signal: AbortSignal,
): Promise<number> {
  const { sequence, saved, stride } = reader;
  const readUpTo = async (end: number): Promise<void> => {
    for (let at = sequence.nextTokenIndex; at < end; at += stride) {
      signal.throwIfAborted();
      await sequence.evaluateWithoutGeneratingNewTokens(tokens.slice(at, Math.min(at + stride, end)));
    }
    await sequence.takeCheckpoint();
  };

  await sequence.adaptStateToTokens(tokens.slice(0, -1), false);
  const onDisk = await saved.find(tokens);
  if (onDisk && onDisk.length > sequence.nextTokenIndex) {
    await saved.load(onDisk.file, sequence);
    await sequence.takeCheckpoint();
  }
  const known = sequence.nextTokenIndex;

  if (!onDisk && shared >= SHORTEST_SAVED && known <= shared) {
    await readUpTo(shared);
    await saved.save(tokens.slice(0, shared), sequence);
  }
  await readUpTo(tokens.length - TURN_OPENING);
  return known;
}
