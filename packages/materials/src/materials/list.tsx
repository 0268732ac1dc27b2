import type { ReactNode } from 'react';
import { defineMaterial } from '../definition/define-material.ts';
import { ListItems } from '../parts/list-items.tsx';

export const list = defineMaterial({
  name: 'List',
  description: 'Short lines',
  props: {
    items: { type: { listOf: 'string' }, required: true },
    marker: { type: { oneOf: ['bullet', 'number', 'check'] } },
  },
  children: 'none',
  Component({ root, items, marker }): ReactNode {
    const Tag = marker === 'number' ? 'ol' : 'ul';
    const checked = marker === 'check';
    return (
      <Tag {...root} className={checked ? `${root.className} m-checks` : root.className}>
        <ListItems items={items} checked={checked} />
      </Tag>
    );
  },
  css: `
    .m-list { display: grid; align-content: start; align-self: var(--m-align); gap: 8px; max-width: 44em; text-align: start; }
    .m-list:not(.m-checks) { padding-inline-start: 27px; }
    .m-list ::marker { color: var(--m-ink); font-weight: 550; }
  `,
});
