import type { ReactNode } from 'react';
import { defineMaterial } from '../definition/define-material.ts';
import { safeUrl } from '../parts/safe-url.ts';

export const link = defineMaterial({
  name: 'Link',
  description: 'Text link',
  props: { href: { type: 'string', required: true } },
  children: 'text',
  Component({ root, href, children }): ReactNode {
    return (
      <a {...root} href={safeUrl(href, 'link')}>
        {children}
      </a>
    );
  },
  css: `
    .m-link { color: var(--m-ink); font-weight: 520; text-decoration-color: color-mix(in srgb, currentColor 35%, transparent); text-underline-offset: 3px; }
    .m-column > .m-link { align-self: var(--m-align); }
    .m-row > .m-button + .m-link { margin-inline-start: 8px; }
    .m-link:hover { text-decoration-color: currentColor; }
  `,
});
