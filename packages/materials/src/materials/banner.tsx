import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { defineMaterial } from '../definition/define-material.ts';
import { safeUrl } from '../parts/safe-url.ts';

export const banner = defineMaterial({
  name: 'Banner',
  description: 'Announcement above the Navbar',
  props: { href: { type: 'string' } },
  children: 'text',
  Component({ root, href, children }): ReactNode {
    return (
      <p {...root} className={`${root.className} m-band m-on-accent`}>
        {href ? (
          <a href={safeUrl(href, 'link')}>
            {children} <ArrowRight size={14} aria-hidden />
          </a>
        ) : (
          children
        )}
      </p>
    );
  },
  css: `
    .m-banner { padding: 9px 16px; background: var(--m-fill); font-size: 14px; font-weight: 500; text-align: center; }
    .m-banner a { color: inherit; text-decoration: none; &:hover { text-decoration: underline; } }
    .m-banner svg { vertical-align: -2px; }
  `,
});
