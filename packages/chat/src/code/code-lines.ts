import type { ColouredLine, Highlighter } from './highlighter.ts';

export interface Line extends Partial<ColouredLine> {
  text: string;
}

/** How long colouring may hold the main thread before it lets a frame through. */
const SLICE_MS = 6;

/** `text` as lines. Those up to the first that differs from `previous` keep their identity and their colours. */
export function toLines(text: string, previous: readonly Line[]): Line[] {
  let same = true;
  return text.split('\n').map((line, index) => {
    const old = previous[index];
    same &&= old?.text === line;
    return same ? (old as Line) : { text: line };
  });
}

/** Colours the next few of the first `count` lines, each going on from the state of the one before. */
export function colourSome(lines: readonly Line[], count: number, highlight: Highlighter): Line[] {
  const next = [...lines];
  const deadline = performance.now() + SLICE_MS;
  for (
    let index = next.findIndex((line) => !line.spans);
    index >= 0 && index < count && performance.now() < deadline;
    index++
  ) {
    const { text } = next[index] as Line;
    next[index] = { text, ...highlight(text, next[index - 1] as ColouredLine | undefined) };
  }
  return next;
}
