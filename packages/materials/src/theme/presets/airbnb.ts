import type { Preset } from './preset.ts';

/** Warm and welcoming: pictures first, soft corners, and one red for whatever can be done next. */
export const airbnb: Preset = {
  tokens: { accent: '#e52b50', radius: 'medium', headingFont: 'rounded' },
  css: `
    --m-background: light-dark(#fff, #171312);
    --m-subtle: light-dark(#fff6f1, #1e1817);
    --m-surface: light-dark(#fff, #27201e);
    --m-page-text: light-dark(#262120, #faf3f0);
    --m-page-muted: light-dark(#6a605d, #bcafaa);
    --m-page-border: light-dark(rgb(70 40 30 / 0.1), rgb(255 235 225 / 0.11));
    --m-shadow: 0 6px 22px rgb(80 40 24 / 0.1);
    --m-surface-radius: calc(var(--m-radius) * 2.4);
    --m-heading-weight: 700;

    .m-navbar { min-height: 78px; }
    .m-navbar > strong { color: var(--m-ink); font-size: 22px; span { border-radius: 50%; } }
    .m-navbar .m-button, .m-badge { border-radius: 999px; }
    .m-button { box-shadow: none; font-weight: 620; }
    .m-page > .m-hero::before {
      inset: 20px clamp(10px, 2.4cqi, 32px) 0;
      border-radius: calc(var(--m-surface-radius) * 1.4);
      background:
        radial-gradient(55% 90% at 100% 100%, color-mix(in srgb, var(--m-brand) 24%, transparent), transparent),
        radial-gradient(50% 90% at 0 0, light-dark(#ffd9ab, #53341a), transparent),
        light-dark(#ffefe6, #2b1c19);
      mask: none;
    }
    .m-page > .m-hero.m-band { padding-inline: max(32px, var(--m-inset)); }
    .m-page > .m-hero + .m-section[data-tone] { padding-top: clamp(56px, 7cqi, 80px); }
    .m-hero > h1:not(:lang(zh)) { font-size: clamp(34px, 5.4cqi, 60px); letter-spacing: -0.03em; }
    .m-hero > .m-badge { background: var(--m-surface); box-shadow: var(--m-shadow); color: var(--m-text); }
    .m-feature-icon { width: 52px; height: 52px; border-radius: 50%; box-shadow: none; }
    /* A card with a picture is the picture, with a caption. */
    .m-card:has(> .m-image) { padding: 0; border: 0; background: none; box-shadow: none; gap: 12px; }
    .m-card > .m-image { border-radius: var(--m-surface-radius); }
    .m-plan[data-featured] { background: var(--m-surface); }
    .m-footer { background: var(--m-subtle); }
  `,
};
