import type { ReactNode } from 'react';
import { defineMaterial } from '../definition/define-material.ts';

export const badge = defineMaterial({
  name: 'Badge',
  description: 'Small label',
  props: { tone: { type: { oneOf: ['accent', 'neutral', 'success', 'warning', 'danger'] } } },
  children: 'text',
  Component({ root, tone, children }): ReactNode {
    return (
      <span {...root} data-tone={tone}>
        {children}
      </span>
    );
  },
  css: `
    .m-badge {
      display: inline-block;
      width: fit-content;
      padding: 3px 11px;
      border-radius: calc(var(--m-radius) * 2);
      background: color-mix(in srgb, currentColor 8%, transparent);
      box-shadow: inset 0 0 0 1px color-mix(in srgb, currentColor 16%, transparent);
      color: var(--m-ink);
      font: 550 13px / 20px var(--m-font);
      letter-spacing: 0;
      vertical-align: middle;
    }
    .m-badge[data-tone='neutral'] { color: var(--m-muted); }
    .m-badge[data-tone='success'] { color: var(--m-success); }
    .m-badge[data-tone='warning'] { color: var(--m-warning); }
    .m-badge[data-tone='danger'] { color: var(--m-danger); }
    .m-page > .m-badge { margin-inline-end: 8px; }
    .m-page > .m-badge:not(:first-child, .m-band + *) { margin-block: 4px; }
  `,
});
