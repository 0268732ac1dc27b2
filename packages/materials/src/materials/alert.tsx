import type { ReactNode } from 'react';
import { defineMaterial } from '../definition/define-material.ts';
import { Notice, toneProp } from '../parts/notice.tsx';

export const alert = defineMaterial({
  name: 'Alert',
  description: 'Callout',
  props: { title: { type: 'string' }, tone: toneProp },
  children: 'text',
  Component({ root, title, tone, children }): ReactNode {
    return (
      <Notice {...root} role="note" tone={tone} heading={title}>
        {children}
      </Notice>
    );
  },
  css: `
    .m-alert {
      display: flex;
      gap: 10px;
      padding: 10px 14px;
      border: 1px solid color-mix(in srgb, var(--m-tone) 22%, transparent);
      border-radius: min(var(--m-radius), 14px);
      background: color-mix(in srgb, var(--m-tone) 6%, transparent);
      color: var(--m-text);
      font-size: 14px;
      line-height: 1.5;
      text-align: start;
    }
    .m-alert > svg { height: 1lh; color: var(--m-tone); }
    .m-alert strong { display: block; font-weight: 580; }
  `,
});
