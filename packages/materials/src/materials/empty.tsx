import { Inbox } from 'lucide-react';
import type { ReactNode } from 'react';
import { defineMaterial } from '../definition/define-material.ts';

export const empty = defineMaterial({
  name: 'Empty',
  description: 'Empty state',
  props: { title: { type: 'string', required: true } },
  children: 'any',
  Component({ root, title, children }): ReactNode {
    return (
      <div {...root} data-align="center">
        <Inbox size={20} aria-hidden />
        <strong>{title}</strong>
        {children}
      </div>
    );
  },
  css: `
    .m-empty { display: flex; flex-direction: column; align-items: center; justify-content: center; gap: 6px; width: 100%; padding: 36px 20px; color: var(--m-muted); font-size: 14px; text-align: center; }
    .m-empty > svg { box-sizing: content-box; margin-bottom: 4px; padding: 10px; border-radius: var(--m-radius); background: color-mix(in srgb, var(--m-text) 5%, transparent); }
    .m-empty > strong { color: var(--m-text); font-size: 15px; font-weight: 580; }
    .m-empty > :is(.m-button, .m-dialog) { margin-top: 8px; }
  `,
});
