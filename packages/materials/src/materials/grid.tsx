import type { ReactNode } from 'react';
import { defineMaterial } from '../definition/define-material.ts';

export const grid = defineMaterial({
  name: 'Grid',
  description: 'Equal columns that wrap',
  props: { columns: { type: { oneOf: [1, 2, 3, 4, 5, 6] } } },
  children: 'nodes',
  Component({ root, columns, children }): ReactNode {
    return (
      <div {...root} data-columns={columns}>
        {children}
      </div>
    );
  },
  css: `
    .m-grid {
      --m-columns: 3;
      --m-narrowest: 220px;
      --m-gap: clamp(16px, 2.2cqi, 24px);
      --m-share: calc((100% - (var(--m-columns) - 1) * var(--m-gap)) / var(--m-columns) - 0.1px);
      display: grid;
      grid-template-columns: repeat(auto-fit, minmax(min(100%, max(var(--m-narrowest), var(--m-share))), 1fr));
      gap: var(--m-gap);
      width: 100%;
    }
    .m-grid:where(:has(> :nth-child(4):last-child)), .m-grid[data-columns='4'] { --m-columns: 4; }
    .m-grid[data-columns='1'] { --m-columns: 1; }
    .m-grid[data-columns='2'] { --m-columns: 2; --m-narrowest: 280px; }
    .m-grid[data-columns='3'] { --m-columns: 3; }
    .m-grid[data-columns='5'] { --m-columns: 5; --m-narrowest: 150px; }
    .m-grid[data-columns='6'] { --m-columns: 6; --m-narrowest: 140px; }
    /* Four cells go two by two, never three and one. */
    @container page (width < 1040px) { .m-grid:not([data-columns='1']):has(> :nth-child(4):last-child) { --m-columns: 2; } }
    .m-grid:has(> .m-stack + .m-form, > .m-stack + .m-image, > .m-image + .m-stack) { --m-gap: clamp(28px, 5cqi, 64px); }
    .m-grid:has(> .m-image) > .m-stack { align-self: center; }
    .m-grid > .m-button, .m-grid > .m-badge { align-self: start; }
    .m-form .m-grid { --m-gap: 16px; --m-narrowest: 180px; }
  `,
});
