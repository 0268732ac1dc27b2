/** Hues far from their neighbours', in degrees from the accent's. */
const turns = [-85, 150, 70, -140, 110, -40, 190];

export const swatchCss = `.m-swatch { flex: none; width: 8px; height: 8px; border-radius: 50%; background: currentColor; forced-color-adjust: none; }`;

/** The accent, then colours that go with it. They keep their chroma, so a grey accent still gives distinct ones. */
export function seriesColor(index: number): string {
  if (index <= 0) return 'var(--m-accent)';
  const lightness = index > turns.length ? 0.55 : 0.7;
  return `oklch(from var(--m-brand) ${lightness} 0.13 calc(h + ${turns[(index - 1) % turns.length]}))`;
}
