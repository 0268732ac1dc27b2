import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';

const COLORS = ['text', 'text-muted', 'border', 'raised', 'surface', 'accent'] as const;

export type Theme = Record<(typeof COLORS)[number], string> & { dark: boolean; font: string };

/**
 * The chat's theme as plain values, for a canvas or a frame, which CSS variables do not reach. Render `probe` in the
 * card. No event tells of a change of inherited colours, so the probe has a transition, whose end does.
 */
export function useTheme(): { theme: Theme | undefined; probe: ReactNode } {
  const element = useRef<HTMLSpanElement>(null);
  const [theme, setTheme] = useState<Theme>();

  function read(): void {
    if (!element.current) return;
    const { color, fontFamily } = getComputedStyle(element.current);
    const colors = [...element.current.children].map((swatch, index) => [
      COLORS[index],
      getComputedStyle(swatch).color,
    ]);
    const next = { ...Object.fromEntries(colors), dark: color === 'rgb(255, 255, 255)', font: fontFamily };
    setTheme((last) => (JSON.stringify(last) === JSON.stringify(next) ? last : next));
  }

  useLayoutEffect(read, []);
  const probe = (
    <span ref={element} className="mortise-card-probe" onTransitionEnd={read}>
      {COLORS.map((name) => (
        <i key={name} style={{ color: `var(--mortise-${name})` }} />
      ))}
    </span>
  );
  return { theme, probe };
}
