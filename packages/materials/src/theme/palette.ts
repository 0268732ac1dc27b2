// The browser derives these from the accent with relative colours, so the accent may be any CSS colour.
// In linear sRGB, luminance is a weighted sum of the channels, and scaling them scales it.
const luminance = '(0.2126 * r + 0.7152 * g + 0.0722 * b)';

function derive(color: string, channel: (name: string) => string): string {
  return `color(from ${color} srgb-linear ${['r', 'g', 'b'].map((name) => `calc(${channel(name)})`).join(' ')} / 1)`;
}

/** 1 when the luminance is below the threshold, and otherwise 0. */
function darkerThan(threshold: number): string {
  return `clamp(0, (${threshold} - ${luminance}) * 1000000, 1)`;
}

function dimTo(limit: number): string {
  return `min(1, ${limit} / max(${luminance}, 0.001))`;
}

const brand = 'var(--m-brand)';
/** White text needs a luminance under 0.183 for 4.5:1. A mid-tone is deepened to that, as black on it looks muddy. */
const fill = derive(brand, (name) => `${name} * max(${dimTo(0.175)}, 1 - ${darkerThan(0.27)})`);
/** A nearly black accent would vanish on a dark page, so there it turns nearly white. */
const fillOnDark = derive('var(--m-fill-light)', (name) => `${name} + 0.88 * ${darkerThan(0.025)}`);
const inkOnLight = derive(brand, (name) => `${name} * ${dimTo(0.13)}`);
const inkOnDark = derive(brand, (name) => `${name} + (1 - ${name}) * max(0, 1 - 0.64 / max(1 - ${luminance}, 0.001))`);

function textOn(color: string): string {
  return derive(color, () => darkerThan(0.18));
}

export const paletteCss = `
  @property --m-brand { syntax: '<color>'; inherits: true; initial-value: #4f46e5; }

  .m-theme {
    --m-fill-light: ${fill};
    --m-fill-dark: ${fillOnDark};
    --m-fill: light-dark(var(--m-fill-light), var(--m-fill-dark));
    --m-on-fill: light-dark(${textOn('var(--m-fill-light)')}, ${textOn('var(--m-fill-dark)')});
    --m-background: light-dark(#fff, #0b0c0f);
    --m-subtle: light-dark(#f7f7f9, #111217);
    --m-surface: light-dark(#fff, #16171d);
    --m-page-text: light-dark(#14151a, #f3f4f6);
    --m-page-muted: light-dark(#5a5f6d, #a2a7b4);
    --m-page-border: light-dark(rgb(20 24 40 / 0.1), rgb(255 255 255 / 0.1));
    --m-page-border-strong: light-dark(rgb(20 24 40 / 0.2), rgb(255 255 255 / 0.2));
    --m-shadow: 0 1px 2px rgb(16 18 28 / 0.04), 0 4px 16px -6px rgb(16 18 28 / 0.06);
  }

  /* A surface restates what an accent section overrides, so a card stays readable there. */
  .m-theme, .m-surface {
    --m-text: var(--m-page-text);
    --m-muted: var(--m-page-muted);
    --m-border: var(--m-page-border);
    --m-border-strong: var(--m-page-border-strong);
    --m-accent: var(--m-fill);
    --m-on-accent: var(--m-on-fill);
    --m-ink: light-dark(${inkOnLight}, ${inkOnDark});
    --m-wash: color-mix(in srgb, var(--m-fill) 11%, transparent);
    --m-danger: light-dark(#c0262d, #ff8f8f);
    --m-success: light-dark(#11703a, #5fd38d);
    --m-warning: light-dark(#8f5200, #f5bf56);
    color: var(--m-text);
  }

  .m-on-accent {
    --m-text: var(--m-on-fill);
    --m-muted: var(--m-on-fill);
    --m-border: color-mix(in srgb, var(--m-on-fill) 22%, transparent);
    --m-border-strong: color-mix(in srgb, var(--m-on-fill) 45%, transparent);
    --m-accent: var(--m-on-fill);
    --m-on-accent: var(--m-fill);
    --m-ink: var(--m-on-fill);
    --m-wash: color-mix(in srgb, var(--m-on-fill) 12%, transparent);
    --m-danger: var(--m-on-fill);
    --m-success: var(--m-on-fill);
    --m-warning: var(--m-on-fill);
    color: var(--m-text);
  }
`;
