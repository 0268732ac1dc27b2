import type { ReactNode } from 'react';
import { defineMaterial } from '../definition/define-material.ts';

export const heading = defineMaterial({
  name: 'Heading',
  description: 'Title',
  props: { level: { type: { oneOf: [1, 2, 3, 4] }, default: 2 } },
  children: 'text',
  Component({ root, level, children }): ReactNode {
    const Tag = `h${level}` as const;
    return <Tag {...root}>{children}</Tag>;
  },
  css: `
    h1.m-heading { font-size: clamp(32px, 5cqi, 48px); }
    h2.m-heading { font-size: clamp(26px, 3.4cqi, 34px); }
    h3.m-heading { font-size: 21px; line-height: 1.3; letter-spacing: calc(var(--m-tracking) / 2); }
    h4.m-heading { font-size: 17px; line-height: 1.4; letter-spacing: 0; }
    .m-page > :not(.m-band, .m-badge) + .m-heading { margin-top: 36px; }
  `,
});
