import type { ReactNode } from 'react';
import { defineMaterial } from '../definition/define-material.ts';
import { toneProp } from '../parts/notice.tsx';

export const progress = defineMaterial({
  name: 'Progress',
  description: 'Bar',
  props: {
    label: { type: 'string', required: true },
    value: { type: 'number', required: true },
    max: { type: 'number', default: 100 },
    tone: toneProp,
  },
  children: 'none',
  Component({ root, label, value = 0, max, tone }): ReactNode {
    return (
      <label {...root} data-tone={tone}>
        {label}
        <span aria-hidden>{max > 0 ? Math.round((value / max) * 100) : 0}%</span>
        <progress value={value} max={max} />
      </label>
    );
  },
  css: `
    .m-progress { display: flex; flex-wrap: wrap; gap: 6px 12px; width: 100%; font-size: 14px; font-weight: 520; text-align: start; }
    .m-progress span { margin-inline-start: auto; color: var(--m-muted); font-weight: 400; font-variant-numeric: tabular-nums; }
    .m-progress progress { appearance: none; width: 100%; height: 6px; border: 0; border-radius: 3px; overflow: clip; background: var(--m-border); }
    .m-progress ::-webkit-progress-bar { background: none; }
    .m-progress ::-webkit-progress-value { border-radius: 3px; background: var(--m-tone); }
    .m-progress ::-moz-progress-bar { border-radius: 3px; background: var(--m-tone); }
  `,
});
