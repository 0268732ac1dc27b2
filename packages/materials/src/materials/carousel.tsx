import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { defineMaterial } from '../definition/define-material.ts';
import { IconButton } from '../parts/icon-button.tsx';
import { usePhrases } from '../parts/phrases.ts';

export const carousel = defineMaterial({
  name: 'Carousel',
  description: 'Children slide sideways',
  props: {},
  children: 'nodes',
  Component({ root, children }): ReactNode {
    const phrases = usePhrases();
    const track = useRef<HTMLDivElement>(null);
    const slide = (direction: number): void =>
      track.current?.scrollBy({ left: direction * (track.current.firstElementChild?.clientWidth ?? 0) });
    return (
      <div {...root}>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard. */}
        <div ref={track} className="m-carousel-track" tabIndex={0}>
          {children}
        </div>
        <IconButton icon={ChevronLeft} label={phrases.previous} onClick={() => slide(-1)} />
        <IconButton icon={ChevronRight} label={phrases.next} onClick={() => slide(1)} />
      </div>
    );
  },
  css: `
    .m-carousel { display: flex; flex-wrap: wrap; align-content: start; justify-content: end; gap: 8px 2px; width: 100%; }
    .m-carousel-track { display: flex; gap: 16px; width: 100%; overflow-x: auto; scroll-snap-type: x mandatory; scrollbar-width: none; }
    .m-carousel-track > * { flex: 0 0 min(88%, 520px); scroll-snap-align: start; }
    /* A Card of one Image is a picture with a caption. */
    .m-carousel > .m-carousel-track > .m-card.m-surface:has(> header + .m-image:last-child) { gap: 8px; padding: 0; border: 0; background: none; box-shadow: none; }
    @media (prefers-reduced-motion: no-preference) { .m-carousel-track { scroll-behavior: smooth; } }
  `,
});
