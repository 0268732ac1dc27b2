import type { ReactNode } from 'react';
import { defineMaterial } from '../definition/define-material.ts';

export const hero = defineMaterial({
  name: 'Hero',
  description: 'Opening headline; children are Buttons, then maybe an Image',
  props: {
    title: { type: 'string', required: true },
    subtitle: { type: 'string' },
    badge: { type: 'string' },
    align: { type: { oneOf: ['center', 'left'] }, default: 'center' },
  },
  children: 'nodes',
  Component({ root, title, subtitle, badge, align, children }): ReactNode {
    return (
      <section {...root} className={`${root.className} m-band m-column`} data-align={align}>
        {badge && <span className="m-badge">{badge}</span>}
        {title && <h1>{title}</h1>}
        {subtitle && <p className="m-lead">{subtitle}</p>}
        <div className="m-row m-hero-content">{children}</div>
      </section>
    );
  },
  css: `
    .m-hero { position: relative; isolation: isolate; align-items: var(--m-align); gap: 22px; padding-block: clamp(56px, 9cqi, 112px) clamp(48px, 7cqi, 88px); }
    .m-page > .m-hero::before {
      content: '';
      position: absolute;
      inset: 0;
      z-index: -1;
      background:
        radial-gradient(60% 80% at 50% 0, color-mix(in srgb, var(--m-brand) 17%, transparent), transparent),
        radial-gradient(var(--m-border-strong) 0.8px, transparent 1.2px) 50% 12px / 24px 24px;
      mask: radial-gradient(75% 100% at 50% 0, #000 20%, transparent);
    }
    .m-hero > h1 { max-width: 14em; font-size: clamp(36px, 6.2cqi, 68px); letter-spacing: calc(var(--m-tracking) * 1.4); line-height: calc(var(--m-heading-leading) - 0.06); }
    .m-hero > h1:lang(zh) { font-size: clamp(32px, 5.4cqi, 60px); }
    .m-hero-content { width: 100%; margin-top: 10px; }
    .m-hero-content:empty { display: none; }
    .m-hero-content .m-button { min-height: 48px; padding-inline: 24px; font-size: 16px; }
    .m-hero-content > :not(.m-button, .m-badge) { flex: 1 1 100%; max-width: none; }
    .m-hero-content > :is(.m-image, .m-grid, .m-card):not(:first-child) { margin-top: clamp(24px, 4cqi, 48px); }
    .m-hero-content > .m-form { max-width: 560px; }
    /* With nothing to act on, a hero is the heading of what follows. */
    .m-hero:has(> .m-hero-content:empty) { padding-bottom: clamp(40px, 5cqi, 56px); }
  `,
});
