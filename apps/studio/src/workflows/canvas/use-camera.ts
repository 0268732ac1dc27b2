import { useReactFlow, useViewportStore } from '@xyflow/react';
import { useEffect, useEffectEvent, useRef } from 'react';
import { type Box, NODE_HEIGHT } from './layout.ts';

const MARGIN = 56;
/** Below this, text is hard to read, so a large graph opens on its start and not whole. */
const READABLE = 0.7;
export const LEAST_ZOOM = 0.02;

interface Camera {
  /** The person has taken over, and from now on the view moves only to show what they select. */
  release(): void;
  fit(): void;
}

/** Frames the graph as it grows, and keeps the selected node in view. */
export function useCamera(layout: Map<string, Box>, selected: string | undefined): Camera {
  const flow = useReactFlow();
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);
  const mode = useRef<'unset' | 'following' | 'free'>('unset');

  function framing(leastZoom: number): { x: number; y: number; zoom: number } {
    const boxes = [...layout.values()];
    const [left, top] = [Math.min(...boxes.map(({ x }) => x)), Math.min(...boxes.map(({ y }) => y))];
    const across = Math.max(...boxes.map((box) => box.x + box.width)) - left;
    const down = Math.max(...boxes.map(({ y }) => y)) + NODE_HEIGHT - top;
    const fitting = Math.min(1, (width - MARGIN) / across, (height - 2.5 * MARGIN) / down);
    const zoom = Math.max(fitting, leastZoom);
    const centre = across * zoom <= width ? left + across / 2 : centreOf(boxes[0] as Box);
    return { x: Math.round(width / 2 - centre * zoom), y: Math.round(MARGIN - top * zoom), zoom };
  }

  const adjust = useEffectEvent((): void => {
    if (width === 0 || layout.size === 0) return;
    const view = mode.current === 'free' ? flow.getViewport() : framing(READABLE);
    const box = selected === undefined ? undefined : layout.get(selected);
    const shown = { ...view };
    if (box) {
      shown.x += intoView(view.x + box.x * view.zoom, box.width * view.zoom, width, MARGIN / 2);
      shown.y += intoView(view.y + box.y * view.zoom, NODE_HEIGHT * view.zoom, height, 1.5 * MARGIN);
    }
    if (mode.current === 'free' && shown.x === view.x && shown.y === view.y) return;
    void flow.setViewport(shown, mode.current === 'unset' ? undefined : glide());
    if (mode.current === 'unset') mode.current = 'following';
  });
  useEffect(() => adjust(), [width, height, selected]);
  useEffect(() => {
    if (mode.current !== 'free') adjust();
  }, [layout]);

  const release = (): void => {
    mode.current = 'free';
  };
  return {
    release,
    fit(): void {
      release();
      if (layout.size > 0) void flow.setViewport(framing(LEAST_ZOOM), glide());
    },
  };
}

function centreOf({ x, width }: Box): number {
  return x + width / 2;
}

/** How far something must move to lie within `room`. */
function intoView(start: number, size: number, room: number, wanted: number): number {
  const margin = Math.min(wanted, (room - size) / 2);
  return Math.max(margin - start, 0) + Math.min(room - margin - start - size, 0);
}

function glide(): { duration: number; interpolate: 'linear' } {
  return { duration: matchMedia('(prefers-reduced-motion)').matches ? 0 : 180, interpolate: 'linear' };
}
