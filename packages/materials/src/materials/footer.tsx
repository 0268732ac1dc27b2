import type { ReactNode } from 'react';
import { defineMaterial } from '../definition/define-material.ts';
import { Links, linksProp } from '../parts/links.tsx';

export const footer = defineMaterial({
  name: 'Footer',
  description: 'Children are the small print',
  props: { brand: { type: 'string' }, links: linksProp },
  children: 'any',
  Component({ root, brand, links, children }): ReactNode {
    return (
      <footer {...root} className={`${root.className} m-band`}>
        <div>
          {brand && <strong>{brand}</strong>}
          {children}
        </div>
        <Links links={links} />
      </footer>
    );
  },
  css: `
    .m-footer {
      display: flex;
      flex-wrap: wrap;
      align-items: baseline;
      justify-content: space-between;
      gap: 20px 48px;
      padding-block: 40px;
      border-top: 1px solid var(--m-border);
      color: var(--m-muted);
      font-size: 14px;
    }
    /* Keeps the footer at the foot of a page that is shorter than the window. */
    .m-page > .m-footer:last-child { position: sticky; top: 100vh; }
    .m-footer > div { flex: 1 1 260px; }
    .m-footer strong { display: block; margin-bottom: 4px; color: var(--m-text); font: 650 16px / 1.5 var(--m-heading-font); }
  `,
});
