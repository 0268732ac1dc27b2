import type { Preset } from './preset.ts';

/** A well-set book: parchment, serif type, terracotta, and rules in place of boxes. */
export const claude: Preset = {
  tokens: { accent: '#b9552f', radius: 'medium', headingFont: 'serif' },
  css: `
    --m-background: light-dark(#f6f2e8, #1d1b18);
    --m-subtle: light-dark(#eee8d9, #24211d);
    --m-surface: light-dark(#fcfaf4, #2b2823);
    --m-page-text: light-dark(#211d17, #f4eee2);
    --m-page-muted: light-dark(#5f574a, #b9b09f);
    --m-page-border: light-dark(rgb(70 52 20 / 0.16), rgb(255 240 210 / 0.13));
    --m-page-border-strong: light-dark(rgb(70 52 20 / 0.3), rgb(255 240 210 / 0.26));
    --m-shadow: none;
    --m-heading-weight: 400;
    &:not(:lang(zh)) { --m-tracking: -0.014em; }

    .m-button { box-shadow: none; font-weight: 500; }
    .m-navbar > strong { font-size: 22px; font-weight: 400; span { padding: 0; background: none; color: var(--m-ink); } }
    .m-page > .m-hero::before { display: none; }
    .m-hero > .m-badge { padding: 0; background: none; box-shadow: none; font-size: 12.5px; letter-spacing: 0.12em; text-transform: uppercase; }
    .m-lead { font-family: var(--m-heading-font); font-size: clamp(18px, 2.1cqi, 21px); line-height: 1.5; }
    .m-title { font-size: 22px; }
    .m-grid > .m-feature { padding: 24px 12px 8px 0; border-width: 1px 0 0; border-color: var(--m-border-strong); border-radius: 0; background: none; }
    .m-feature-icon { width: auto; height: auto; place-content: start; background: none; box-shadow: none; svg { width: 26px; height: 26px; stroke-width: 1.4; } }
    .m-quote blockquote { font: italic 1.18em / 1.5 var(--m-heading-font); }
    .m-quote blockquote:lang(zh) { font-style: normal; }
    .m-plan[data-featured] { background: var(--m-surface); box-shadow: 0 0 0 1px var(--m-accent); }
    .m-cta { background: var(--m-subtle); }
  `,
};
