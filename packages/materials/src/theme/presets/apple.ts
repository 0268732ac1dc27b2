import type { Preset } from './preset.ts';

/** Black, white and one blue. Type and space do the work, so nothing has a border or a shadow. */
export const apple: Preset = {
  tokens: { accent: '#0a6fdb', radius: 'large' },
  css: `
    --m-background: light-dark(#fff, #000);
    --m-subtle: light-dark(#f4f4f6, #0e0e10);
    --m-surface: light-dark(#f4f4f6, #1c1c1f);
    --m-page-text: light-dark(#19191b, #f6f6f8);
    --m-page-muted: light-dark(#626267, #a3a3a9);
    --m-shadow: none;
    --m-button-radius: 999px;
    --m-heading-weight: 700;

    .m-surface { border-color: transparent; }
    .m-section[data-tone='muted'] { --m-surface: light-dark(#fff, #1c1c1f); }
    .m-button { box-shadow: none; font-weight: 480; }
    .m-button[data-variant='secondary'] { --m-quiet-border: var(--m-ink); color: var(--m-ink); }
    .m-navbar { min-height: 52px; border: 0; }
    .m-navbar > strong span { padding: 0; background: none; color: inherit; }
    .m-navbar .m-links { font-size: 13px; font-weight: 400; }
    .m-navbar .m-button { min-height: 30px; padding-block: 4px; font-size: 13px; }
    .m-page > .m-hero { color-scheme: dark; background: var(--m-background); color: var(--m-text); padding-block: clamp(72px, 10cqi, 132px); }
    .m-page > .m-hero::before { display: none; }
    .m-page > .m-hero + .m-section[data-tone] { padding-top: clamp(56px, 8cqi, 96px); }
    .m-hero > h1:not(:lang(zh)) { font-size: clamp(42px, 7.6cqi, 88px); }
    .m-hero > .m-lead { font-size: clamp(19px, 2.3cqi, 26px); line-height: 1.3; }
    .m-hero > .m-badge { padding: 0; background: none; box-shadow: none; color: var(--m-muted); font-size: 17px; }
    .m-section-header h2 { font-size: clamp(32px, 4.8cqi, 54px); }
    .m-feature-icon { width: auto; height: auto; place-content: start; background: none; box-shadow: none; color: inherit; svg { width: 32px; height: 32px; stroke-width: 1.5; } }
    .m-plan[data-featured] { color-scheme: dark; background: #111113; box-shadow: 0 0 0 1px var(--m-border); }
    .m-cta { background: var(--m-surface); }
  `,
};
