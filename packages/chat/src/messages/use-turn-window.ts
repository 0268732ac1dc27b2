import type { Turn } from '@mortise/agent';
import { defaultRangeExtractor, type Range, useVirtualizer } from '@tanstack/react-virtual';
import { type RefObject, useCallback, useState } from 'react';

/** A conversation of up to this many turns is all in the page, where the browser's Find can search it. */
const ALWAYS_WHOLE = 20;
const ESTIMATED_HEIGHT = 200;
/** The padding of `.mortise-turns`. */
const PADDING = 16;

interface TurnWindow {
  /** `gap` is the height of the turns that are left out above this one. */
  rows: { turn: Turn; index: number; gap: number }[];
  /** The ref of each row, which must carry its `data-index`. */
  measure(row: HTMLElement | null): void;
  /** Keeps a turn in the page from now on, with whatever the reader typed or opened in it. */
  keep(turn: Turn, index: number): void;
}

/** The turns to draw: those near the view, those that the reader has used, and the last, which may be growing. */
export function useTurnWindow(turns: Turn[], scroller: RefObject<HTMLElement | null>, following: boolean): TurnWindow {
  const [kept, setKept] = useState<ReadonlyMap<number, string>>(new Map());
  // A new function makes the list lay out every turn again, and a delta changes no id.
  const getItemKey = useCallback(
    (index: number) => turns[index]?.id ?? index,
    [turns.length, turns[0]?.id, turns.at(-1)?.id],
  );
  const rangeExtractor = useCallback(
    (range: Range): number[] => {
      if (range.count <= ALWAYS_WHOLE) return Array.from({ length: range.count }, (_, index) => index);
      const used = [...kept].flatMap(([index, id]) => (getItemKey(index) === id ? index : []));
      return [...new Set([...defaultRangeExtractor(range), ...used, range.count - 1])].sort((a, b) => a - b);
    },
    [kept, getItemKey],
  );
  const virtualizer = useVirtualizer<HTMLElement, HTMLElement>({
    count: turns.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ESTIMATED_HEIGHT,
    initialOffset: () => Math.max(0, turns.length - 1) * ESTIMATED_HEIGHT,
    paddingStart: PADDING,
    overscan: 2,
    getItemKey,
    rangeExtractor,
  });
  // While the end is followed, that alone moves the view.
  virtualizer.shouldAdjustScrollPositionOnItemSizeChange = following ? () => false : undefined;

  const rows = virtualizer.getVirtualItems().map(({ index, start }, at, items) => ({
    turn: turns[index] as Turn,
    index,
    gap: start - (items[at - 1]?.end ?? PADDING),
  }));
  const keep = ({ id }: Turn, index: number): void => {
    if (kept.get(index) !== id) setKept(new Map(kept).set(index, id));
  };
  return { rows, measure: virtualizer.measureElement, keep };
}
