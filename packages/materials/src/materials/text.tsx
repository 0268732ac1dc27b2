import type { ReactNode } from 'react';
import { defineMaterial } from '../definition/define-material.ts';

export const text = defineMaterial({
  name: 'Text',
  description: 'Paragraph',
  props: { size: { type: { oneOf: ['small', 'medium', 'large'] } }, muted: { type: 'boolean' } },
  children: 'text',
  Component({ root, size, muted, children }): ReactNode {
    return (
      <p {...root} data-size={size} data-muted={muted || undefined}>
        {children}
      </p>
    );
  },
  css: `
    .m-text { max-width: 44em; align-self: var(--m-align); white-space: pre-line; text-wrap: pretty; }
    .m-text[data-size='small'] { font-size: 14px; }
    .m-text[data-size='large'] { font-size: 19px; }
    .m-text[data-muted] { color: var(--m-muted); }
  `,
});
