import type { ReactNode } from 'react';
import { defineMaterial } from '../definition/define-material.ts';

export const cta = defineMaterial({
  name: 'Cta',
  description: 'Closing call to action; children are Buttons',
  props: { title: { type: 'string', required: true }, subtitle: { type: 'string' } },
  children: 'nodes',
  Component({ root, title, subtitle, children }): ReactNode {
    return (
      <section {...root} className={`${root.className} m-surface`}>
        <header>
          {title && <h2>{title}</h2>}
          {subtitle && <p className="m-lead">{subtitle}</p>}
        </header>
        <div className="m-row">{children}</div>
      </section>
    );
  },
  css: `
    .m-cta {
      display: flex;
      flex-wrap: wrap;
      align-items: center;
      justify-content: space-between;
      gap: 24px 48px;
      padding: clamp(28px, 5cqi, 56px);
      background: linear-gradient(110deg, var(--m-wash), transparent 70%), var(--m-surface);
    }
    .m-page > .m-cta { margin-block: clamp(48px, 7cqi, 88px); }
    .m-cta > header { display: grid; flex: 1 1 320px; gap: 10px; }
    .m-cta h2 { font-size: clamp(26px, 3.2cqi, 36px); }
    .m-cta .m-button { min-height: 48px; padding-inline: 24px; font-size: 16px; }
  `,
});
