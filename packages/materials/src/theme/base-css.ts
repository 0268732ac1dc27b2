/** The page itself, and the few classes that materials share. */
export const baseCss = `
  .m-theme {
    container: page / inline-size;
    background: var(--m-background);
    font: 400 16px / 1.6 var(--m-font);
    -webkit-font-smoothing: antialiased;
    overflow-wrap: anywhere;
    --m-align: flex-start;
    --m-inset: max(clamp(20px, 5cqi, 40px), (100cqi - 1120px) / 2);
    --m-button-radius: var(--m-radius);
    --m-surface-radius: calc(var(--m-radius) * 1.6);
    --m-heading-weight: var(--m-font-weight);
    --m-tracking: -0.025em;
    --m-heading-leading: 1.12;
  }
  .m-theme:lang(zh) { line-height: 1.75; --m-tracking: 0em; --m-heading-leading: 1.28; }
  :where(.m-theme *, .m-theme ::before, .m-theme ::after) { box-sizing: border-box; margin: 0; min-width: 0; }
  :where(.m-theme) :where(h1, h2, h3, h4) {
    font-family: var(--m-heading-font);
    font-weight: var(--m-heading-weight);
    line-height: var(--m-heading-leading);
    letter-spacing: var(--m-tracking);
    text-wrap: balance;
  }
  :where(.m-theme svg) { flex: none; }
  :where(.m-theme [id]) { scroll-margin-top: 64px; }
  :where(.m-theme :focus-visible) { outline: 2px solid var(--m-ink); outline-offset: 2px; }

  /* Normal flow, so that bare text stacks and bare buttons share a line. A band breaks out to the full width. */
  .m-page { display: flow-root; min-height: 100vh; padding-inline: var(--m-inset); }
  .m-page > :where(:not(.m-band)) { margin-block: 16px; }
  .m-page > :where(.m-grid, .m-surface, .m-image) { margin-block: 24px; }
  .m-page > :where(:not(.m-band):first-child, .m-band + :not(.m-band)) { margin-top: 48px; }
  .m-page > :where(:not(.m-band):last-child, :not(.m-band):has(+ .m-band)) { margin-bottom: 48px; }
  .m-page > .m-band { margin-inline: calc(50% - 50cqi); padding-inline: var(--m-inset); }

  /* --m-align is inherited, so what is narrower than its column follows the nearest section's alignment. */
  .m-column { display: flex; flex-direction: column; gap: 16px; }
  .m-row { display: flex; flex-wrap: wrap; align-items: center; justify-content: var(--m-align); gap: 12px; }
  :where(.m-column > .m-button, .m-column > .m-badge) { align-self: var(--m-align); }
  :where(.m-surface > *, .m-grid > *), [data-align='left'] { --m-align: flex-start; text-align: start; }
  .m-surface { text-align: start; }
  [data-align='center'] { --m-align: center; text-align: center; }
  [data-align='right'] { --m-align: flex-end; text-align: end; }

  .m-surface {
    padding: clamp(22px, 3cqi, 28px);
    border: 1px solid var(--m-border);
    border-radius: var(--m-surface-radius);
    background: var(--m-surface);
    box-shadow: var(--m-shadow);
  }
  .m-title { font-size: 18px; line-height: 1.35; letter-spacing: calc(var(--m-tracking) / 2); }
  .m-note { color: var(--m-muted); font-size: 15px; text-wrap: pretty; }
  .m-lead { max-width: 38em; color: var(--m-muted); font-size: clamp(17px, 2cqi, 19px); text-wrap: balance; }

  @media (prefers-reduced-motion: reduce) { .m-theme * { transition: none !important; } }
`;
