import type { ReactNode } from 'react';
import type { ValuesOf } from '../definition/define-material.ts';
import { safeUrl } from './safe-url.ts';

const linkFields = { label: { type: 'string', required: true }, href: { type: 'string' } } as const;

export const linksProp = { type: { listOf: { fields: linkFields } } } as const;

export const linksCss = `
  .m-links { display: flex; flex-wrap: wrap; gap: 8px 28px; font-size: 14.5px; }
  .m-links a { color: var(--m-muted); text-decoration: none; transition: color 0.15s; }
  .m-links a:hover { color: var(--m-text); }
`;

export function Links({ links }: { links: ValuesOf<typeof linkFields>[] | undefined }): ReactNode {
  if (!links?.length) return null;
  return (
    <nav className="m-links">
      {links.map(({ label, href }, index) => (
        <a key={index} href={safeUrl(href, 'link')}>
          {label}
        </a>
      ))}
    </nav>
  );
}
