import type { ReactNode } from 'react';
import { defineMaterial } from '../definition/define-material.ts';
import { ListItems } from '../parts/list-items.tsx';

export const plan = defineMaterial({
  name: 'Plan',
  description: 'Pricing card; child is a Button',
  props: {
    name: { type: 'string', required: true },
    price: { type: 'string', required: true, hint: '"$9"' },
    period: { type: 'string', hint: '"/month"' },
    description: { type: 'string' },
    features: { type: { listOf: 'string' } },
    featured: { type: 'boolean', hint: 'stands out' },
    badge: { type: 'string' },
  },
  children: 'nodes',
  Component({ root, name, price, period, description, features, featured, badge, children }): ReactNode {
    return (
      <article {...root} className={`${root.className} m-surface`} data-featured={featured || undefined}>
        <header>
          {name && <h3 className="m-title">{name}</h3>}
          {badge && <span className="m-badge">{badge}</span>}
          {description && <p className="m-note">{description}</p>}
        </header>
        <p className="m-plan-price">
          <strong>{price}</strong> <span className="m-note">{period}</span>
        </p>
        <div className="m-column">{children}</div>
        <ul className="m-checks">
          <ListItems items={features} checked />
        </ul>
      </article>
    );
  },
  css: `
    .m-plan { display: grid; align-content: start; row-gap: 0; width: 100%; padding: clamp(22px, 2.8cqi, 32px); }
    :is(.m-page, .m-section) > .m-plan { max-width: 400px; align-self: var(--m-align); }
    /* Prices and buttons line up across plans whatever the length of their descriptions. */
    .m-grid:not(:has(> :not(.m-plan))) > .m-plan { grid-row: span 4; grid-template-rows: subgrid; }
    .m-grid:has(> .m-plan):not(:has(> :nth-child(3))) { max-width: 780px; align-self: var(--m-align); }
    .m-grid:has(> .m-plan) { --m-narrowest: 200px; }
    /* Three plans that no longer fit side by side make one column, not two and one. */
    @container page (width < 720px) {
      .m-grid:has(> .m-plan:nth-child(3):last-child) { grid-template-columns: minmax(0, 480px); justify-content: center; }
    }
    .m-plan > header { display: flex; flex-wrap: wrap; align-content: start; align-items: center; justify-content: space-between; gap: 6px 12px; }
    .m-plan > header h3 { line-height: 26px; }
    .m-plan > header p { width: 100%; }
    .m-plan-price { margin-top: 20px; }
    .m-plan-price strong { font: var(--m-heading-weight) clamp(34px, 3.8cqi, 44px) / 1.15 var(--m-heading-font); letter-spacing: var(--m-tracking); }
    .m-plan-price span { display: inline-block; }
    .m-plan > .m-column { gap: 10px; }
    .m-plan > .m-column:not(:empty) { margin-top: 24px; }
    .m-plan .m-button { align-self: stretch; }
    .m-plan > ul { display: grid; align-content: start; gap: 11px; font-size: 15px; }
    .m-plan > ul:not(:empty) { margin-top: 26px; padding-top: 24px; border-top: 1px solid var(--m-border); }
    .m-plan[data-featured] {
      border-color: var(--m-accent);
      background: linear-gradient(var(--m-wash), transparent 220px), var(--m-surface);
      box-shadow: 0 0 0 1px var(--m-accent), 0 24px 56px -20px color-mix(in srgb, var(--m-brand) 42%, transparent);
    }
    .m-plan[data-featured] > header .m-badge { background: var(--m-accent); box-shadow: none; color: var(--m-on-accent); }
    @container page (width >= 720px) {
      .m-grid:not(:has(> :nth-child(4))) > .m-plan[data-featured] { margin-block: -14px; padding-block: calc(clamp(22px, 2.8cqi, 32px) + 14px); }
    }
  `,
});
