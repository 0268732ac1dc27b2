import type { Preset } from './preset.ts';

/** Precise and light: navy type at a thin weight, blue and violet in a slanted band, and shadows in layers. */
export const stripe: Preset = {
  tokens: { accent: '#5b4df5', radius: 'small' },
  css: `
    --m-background: light-dark(#fff, #0a1226);
    --m-subtle: light-dark(#f3f7fc, #0d1833);
    --m-surface: light-dark(#fff, #14213f);
    --m-page-text: light-dark(#0c2140, #f1f5fd);
    --m-page-muted: light-dark(#4a5b76, #aab8d4);
    --m-page-border: light-dark(rgb(30 60 120 / 0.1), rgb(170 195 255 / 0.14));
    --m-page-border-strong: light-dark(rgb(30 60 120 / 0.22), rgb(170 195 255 / 0.28));
    --m-shadow: 0 1px 2px rgb(12 33 64 / 0.08), 0 6px 12px -4px rgb(44 48 110 / 0.12), 0 22px 40px -16px rgb(44 48 110 / 0.24);
    --m-heading-weight: 380;

    .m-title { font-weight: 520; }
    .m-button:not([data-variant='secondary'], [data-variant='ghost']) { box-shadow: 0 1px 2px rgb(12 33 64 / 0.16), 0 5px 12px -3px rgb(44 48 110 / 0.3); }
    .m-navbar { border: 0; }
    .m-page > .m-hero { color-scheme: dark; color: var(--m-text); --m-muted: #e4e9ff; padding-bottom: clamp(88px, 14cqi, 176px); }
    .m-page > .m-hero::before {
      background:
        radial-gradient(38% 70% at 104% 8%, #18b6f6, transparent),
        radial-gradient(44% 76% at -6% 100%, #d64fd8, transparent),
        linear-gradient(112deg, color-mix(in srgb, var(--m-brand) 42%, #150f52), color-mix(in srgb, var(--m-brand) 72%, #150f52));
      clip-path: polygon(0 0, 100% 0, 100% calc(100% - 9cqi), 0 100%);
      mask: none;
    }
    .m-page > .m-hero > .m-badge { border-radius: 999px; color: #fff; }
    .m-page > .m-hero > .m-row > .m-button { --m-accent: #fff; --m-on-accent: #1b1560; }
    .m-page > .m-hero + .m-section[data-tone='plain'] { padding-top: clamp(32px, 4cqi, 48px); }
    .m-feature-icon { background: linear-gradient(135deg, var(--m-fill), #1d9bf0); box-shadow: none; color: #fff; }
    .m-plan[data-featured] { color-scheme: dark; border-color: transparent; background: var(--m-surface); box-shadow: var(--m-shadow), 0 -4px var(--m-fill); }
  `,
};
