import type { ReactNode } from 'react';
import { defineMaterial } from '../definition/define-material.ts';

export const section = defineMaterial({
  name: 'Section',
  description: 'Full-width band',
  props: {
    title: { type: 'string' },
    subtitle: { type: 'string' },
    tone: { type: { oneOf: ['plain', 'muted', 'accent', 'dark'] }, default: 'plain' },
    align: { type: { oneOf: ['center', 'left'] }, default: 'center' },
  },
  children: 'nodes',
  Component({ root, title, subtitle, tone, align, children }): ReactNode {
    const className = `${root.className} m-band m-column${tone === 'accent' ? ' m-on-accent' : ''}`;
    return (
      <section {...root} className={className} data-tone={tone} data-align={align}>
        {(title || subtitle) && (
          <header className="m-column m-section-header">
            {title && <h2>{title}</h2>}
            {subtitle && <p className="m-lead">{subtitle}</p>}
          </header>
        )}
        {children}
      </section>
    );
  },
  css: `
    .m-section { gap: 20px; color: var(--m-text); }
    .m-section:not([data-tone='plain']) { padding: clamp(28px, 5cqi, 56px) clamp(20px, 4cqi, 48px); border-radius: var(--m-surface-radius); }
    .m-page > .m-section { padding-block: clamp(56px, 8cqi, 96px); border-radius: 0; }
    .m-page > .m-section.m-band { padding-inline: var(--m-inset); }
    /* Two bands on one background need one gap between them, not two. */
    .m-page > :is(.m-hero, .m-section[data-tone='plain']) + .m-section[data-tone='plain'] { padding-top: 16px; }
    .m-section[data-tone='muted'] { background: var(--m-subtle); }
    .m-section[data-tone='dark'] { color-scheme: dark; background: radial-gradient(60% 70% at 50% 0, var(--m-wash), transparent), var(--m-subtle); }
    .m-section[data-tone='accent'] { background: var(--m-fill); }
    .m-section-header { align-items: var(--m-align); gap: 14px; }
    .m-section-header:not(:last-child) { margin-bottom: clamp(12px, 2.6cqi, 32px); }
    .m-section > .m-section-header:has(+ :is(.m-button, .m-text, .m-row)) { margin-bottom: 8px; }
    .m-section > .m-row + .m-grid { margin-top: 24px; }
    .m-section-header h2 { max-width: 20em; font-size: clamp(28px, 3.8cqi, 42px); }
    .m-section > .m-button { min-height: 48px; padding-inline: 24px; font-size: 16px; }
  `,
});
