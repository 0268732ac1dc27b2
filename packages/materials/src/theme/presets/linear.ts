import type { Preset } from './preset.ts';

/** Made for the dark: near-black, hairlines in place of shadows, and indigo only where it means something. */
export const linear: Preset = {
  tokens: { accent: '#5a62d6', mode: 'dark', radius: 'small' },
  css: `
    --m-background: light-dark(#fbfbfc, #08090b);
    --m-subtle: light-dark(#f4f4f6, #0c0d10);
    --m-surface: light-dark(#fff, #101115);
    --m-page-text: light-dark(#17181c, #f1f2f5);
    --m-page-muted: light-dark(#5c606b, #969ba8);
    --m-page-border: light-dark(rgb(20 24 40 / 0.1), rgb(255 255 255 / 0.08));
    --m-shadow: inset 0 1px rgb(255 255 255 / 0.04);
    --m-surface-radius: calc(var(--m-radius) * 2);
    --m-heading-weight: 540;
    font-size: 15px;

    .m-button { min-height: 36px; padding-inline: 14px; font-size: 14px; font-weight: 520; }
    .m-hero-content .m-button { min-height: 42px; padding-inline: 18px; font-size: 15px; }
    .m-navbar { min-height: 56px; .m-links { font-size: 13.5px; font-weight: 400; } .m-button { min-height: 30px; padding-block: 4px; font-size: 13px; } }
    .m-page > .m-hero::before {
      background:
        radial-gradient(42% 62% at 50% -8%, color-mix(in srgb, var(--m-brand) 46%, transparent), transparent),
        linear-gradient(var(--m-border) 1px, transparent 0) 50% -1px / 64px 64px,
        linear-gradient(90deg, var(--m-border) 1px, transparent 0) 50% 0 / 64px 64px;
    }
    .m-hero > .m-badge { border-radius: 999px; color: var(--m-text); font-weight: 450; }
    .m-section[data-tone='muted'] { box-shadow: 0 -1px var(--m-border), 0 1px var(--m-border); }
    .m-title { font-size: 16px; }
    .m-note { font-size: 14px; }
    .m-feature-icon { width: 34px; height: 34px; background: var(--m-subtle); box-shadow: inset 0 0 0 1px var(--m-border-strong); color: inherit; svg { width: 16px; } }
    .m-plan[data-featured] { box-shadow: 0 0 64px -24px var(--m-brand); }
  `,
};
