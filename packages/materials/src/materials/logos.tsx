import type { ReactNode } from 'react';
import { defineMaterial } from '../definition/define-material.ts';
import { ListItems } from '../parts/list-items.tsx';

export const logos = defineMaterial({
  name: 'Logos',
  description: 'Row of customers',
  props: { title: { type: 'string' }, names: { type: { listOf: 'string' }, required: true } },
  children: 'none',
  Component({ root, title, names }): ReactNode {
    return (
      <div {...root}>
        {title && <p className="m-note">{title}</p>}
        <ul>
          <ListItems items={names} checked={false} />
        </ul>
      </div>
    );
  },
  css: `
    .m-logos { display: grid; gap: 18px; text-align: center; }
    .m-page > .m-logos { margin-block: clamp(40px, 6cqi, 72px); }
    .m-logos ul { display: flex; flex-wrap: wrap; justify-content: center; gap: 12px clamp(28px, 5cqi, 64px); padding: 0; list-style: none; }
    .m-logos li { color: var(--m-muted); font: 650 clamp(17px, 2cqi, 22px) / 1.3 var(--m-heading-font); letter-spacing: var(--m-tracking); }
  `,
});
