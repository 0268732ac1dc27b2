import type { ReactNode } from 'react';
import { defineMaterial } from '../definition/define-material.ts';

export const stack = defineMaterial({
  name: 'Stack',
  description: 'Column, or wrapping row',
  props: {
    row: { type: 'boolean' },
    gap: { type: 'number', hint: 'px' },
    align: { type: { oneOf: ['left', 'center', 'right', 'between'] } },
  },
  children: 'nodes',
  Component({ root, row, gap, align, children }): ReactNode {
    const className = `${root.className} ${row ? 'm-row' : 'm-column'}`;
    return (
      <div {...root} className={className} style={{ gap, ...root.style }} data-align={align}>
        {children}
      </div>
    );
  },
  css: `
    .m-stack.m-row[data-align='between'] { justify-content: space-between; }
    .m-stack.m-row > * { align-self: auto; }
    .m-stack.m-row > :is(.m-surface, .m-image) { flex: 1 1 240px; align-self: stretch; }
    .m-stack.m-row:has(> .m-field) { align-items: end; }
  `,
});
