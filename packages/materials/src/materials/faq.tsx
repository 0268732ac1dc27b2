import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { defineMaterial } from '../definition/define-material.ts';

export const faq = defineMaterial({
  name: 'Faq',
  description: 'One question; children answer it',
  props: { question: { type: 'string', required: true } },
  children: 'any',
  Component({ root, question, children }): ReactNode {
    return (
      <details {...root}>
        <summary>
          {question}
          <Plus size={18} aria-hidden />
        </summary>
        <div data-align="left">{children}</div>
      </details>
    );
  },
  css: `
    .m-faq { width: 100%; max-width: 720px; align-self: var(--m-align); border-bottom: 1px solid var(--m-border); }
    .m-grid > .m-faq { align-self: start; }
    .m-faq summary {
      display: flex;
      justify-content: space-between;
      gap: 24px;
      padding-bottom: 20px;
      font-size: 17px;
      font-weight: 550;
      text-align: start;
      cursor: pointer;
    }
    .m-faq summary::-webkit-details-marker { display: none; }
    .m-faq summary svg { height: 1lh; margin-inline-start: auto; color: var(--m-muted); transition: rotate 0.2s; }
    .m-faq[open] summary svg { rotate: 45deg; }
    .m-faq > div { margin-top: -8px; padding: 0 42px 22px 0; color: var(--m-muted); }
  `,
});
