import type { CSSProperties } from 'react';
import { isRecord } from './page-values.ts';

/** Up to a semicolon that is not inside brackets or quotes, as the one in a data URL is. */
const declaration = /(?:\([^()]*\)|"[^"]*"|'[^']*'|[^;])+/g;

/** A `style` prop, written as CSS or as an object, in the form that React takes. Like CSS, it skips what is malformed. */
export function inlineStyle(style: unknown): CSSProperties | undefined {
  const entries = typeof style === 'string' ? parse(style) : isRecord(style) ? Object.entries(style) : undefined;
  return entries && Object.fromEntries(entries.map(([name, value]) => [reactName(name), value]));
}

function parse(css: string): [string, string][] {
  return (css.match(declaration) ?? []).flatMap((text): [string, string][] => {
    const colon = text.indexOf(':');
    if (colon < 0) return [];
    return [
      [
        text.slice(0, colon).trim(),
        text
          .slice(colon + 1)
          .replace('!important', '')
          .trim(),
      ],
    ];
  });
}

function reactName(name: string): string {
  return name.startsWith('--') ? name : name.replace(/-([a-z])/g, (_, letter: string) => letter.toUpperCase());
}
