import type { CSSProperties } from 'react';
import type { PropDefinitions, ValuesOf } from '../definition/define-material.ts';
import { fitProps } from '../definition/fit-props.ts';
import { presets } from './presets/index.ts';

const font = { name: 'Font', oneOf: ['sans', 'serif', 'rounded', 'mono'] } as const;

const ownTokens = {
  accent: { type: 'string', hint: 'CSS colour' },
  mode: { type: { oneOf: ['auto', 'light', 'dark'] }, default: 'auto' },
  radius: { type: { oneOf: ['none', 'small', 'medium', 'large'] }, default: 'medium' },
  font: { type: font, default: 'sans' },
  headingFont: { type: font },
  language: { type: { oneOf: ['en', 'zh'] }, hint: 'detected' },
} as const satisfies PropDefinitions;

type PresetName = keyof typeof presets;

export const themeTokens = {
  preset: { type: { oneOf: Object.keys(presets) as PresetName[] }, hint: 'a whole look; the rest override it' },
  ...ownTokens,
} as const satisfies PropDefinitions;

export type OwnTokens = ValuesOf<typeof ownTokens>;
export type Theme = ValuesOf<typeof themeTokens>;
export type ColorScheme = 'light' | 'dark';

/** Every token is text, and anything else in a file's theme is left at its default so that the page still shows. */
export function readTheme(theme: Record<string, unknown> | undefined): Theme {
  const own = Object.fromEntries(Object.entries(theme ?? {}).filter(([, value]) => typeof value === 'string'));
  const { preset } = fitProps(themeTokens, own);
  return fitProps(themeTokens, { ...(preset && presets[preset].tokens), ...own });
}

const chineseSans = '"PingFang SC", "HarmonyOS Sans SC", "Microsoft YaHei", "Noto Sans CJK SC"';
const sans = `Inter, -apple-system, BlinkMacSystemFont, "Segoe UI", Roboto, ${chineseSans}, sans-serif`;

const fonts = {
  sans,
  serif:
    '"Iowan Old Style", Charter, "Charis SIL", Georgia, "Liberation Serif", "Songti SC", "Noto Serif CJK SC", serif',
  rounded: `ui-rounded, "SF Pro Rounded", Nunito, Quicksand, "Arial Rounded MT Bold", ${sans}`,
  mono: `ui-monospace, Menlo, Consolas, "Liberation Mono", ${chineseSans}, monospace`,
};

const radii = { none: '0px', small: '5px', medium: '10px', large: '18px' };

/** The variables that every material's CSS is derived from. An `auto` page takes `surrounding`, or the system's scheme. */
export function themeStyle(theme: Theme, surrounding?: ColorScheme): CSSProperties {
  const headingFont = theme.headingFont ?? theme.font;
  return {
    colorScheme: theme.mode === 'auto' ? (surrounding ?? 'light dark') : theme.mode,
    '--m-brand': theme.accent,
    '--m-radius': radii[theme.radius],
    '--m-font': fonts[theme.font],
    '--m-heading-font': fonts[headingFont],
    '--m-font-weight': headingFont === 'serif' ? 600 : 650,
  } as CSSProperties;
}

export const presetsCss = Object.entries(presets)
  .map(([name, { css }]) => `.m-theme[data-preset='${name}'] {${css}}`)
  .join('');
