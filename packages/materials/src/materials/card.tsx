import type { ReactNode } from 'react';
import { defineMaterial } from '../definition/define-material.ts';

export const card = defineMaterial({
  name: 'Card',
  description: 'Bordered box',
  props: { title: { type: 'string' }, subtitle: { type: 'string' } },
  children: 'any',
  Component({ root, title, subtitle, children }): ReactNode {
    return (
      <div {...root} className={`${root.className} m-surface m-column`}>
        {(title || subtitle) && (
          <header>
            {title && <h3 className="m-title">{title}</h3>}
            {subtitle && <p className="m-note">{subtitle}</p>}
          </header>
        )}
        {children}
      </div>
    );
  },
  css: `
    .m-card > header { display: grid; gap: 4px; }
    .m-card > header + .m-image { order: -1; }
    .m-grid > .m-card > .m-button:last-child { margin-top: auto; }
  `,
});
