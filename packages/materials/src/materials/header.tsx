import type { ReactNode } from 'react';
import { defineMaterial } from '../definition/define-material.ts';

export const header = defineMaterial({
  name: 'Header',
  description: "App page's title; children are actions",
  props: { title: { type: 'string', required: true }, subtitle: { type: 'string' } },
  children: 'nodes',
  Component({ root, title, subtitle, children }): ReactNode {
    return (
      <div {...root}>
        <div>
          {title && <h1>{title}</h1>}
          {subtitle && <p className="m-note">{subtitle}</p>}
        </div>
        <div className="m-row">{children}</div>
      </div>
    );
  },
  css: `
    .m-header { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 12px 24px; width: 100%; text-align: start; }
    .m-header h1 { font-size: 24px; line-height: 1.35; }
    .m-header > .m-row { gap: 8px; &:empty { display: none; } }
    .m-page > .m-header:first-child { margin-top: 36px; }
    /* An app is denser than a landing page. */
    .m-shell, .m-header, .m-page:has(> .m-header), .m-table, .m-modal {
      --m-control-height: 36px;
      --m-action-flex: none;
      :is(.m-button, .m-field) { font-size: 14px; }
      .m-button { min-height: 36px; padding: 6px 14px; }
      .m-card.m-surface { padding: 18px 20px 20px; }
      .m-card .m-title { font-size: 15px; }
      :is(.m-card, .m-header) .m-note, .m-card > .m-text { font-size: 14px; }
      .m-grid { --m-gap: 16px; }
    }
    .m-page:has(> .m-header) > :is(.m-grid, .m-surface) { margin-block: 16px; }
  `,
});
