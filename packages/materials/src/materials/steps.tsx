import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { defineMaterial } from '../definition/define-material.ts';
import { usePhrases } from '../parts/phrases.ts';

export const steps = defineMaterial({
  name: 'Steps',
  description: 'Stages of a process',
  props: { items: { type: { listOf: 'string' }, required: true }, current: { type: 'number', default: 1 } },
  children: 'none',
  Component({ root, items = [], current }): ReactNode {
    const { done } = usePhrases();
    return (
      <ol {...root}>
        {items.map((item, index) => {
          const isDone = index + 1 < current;
          return (
            <li key={index} data-done={isDone || undefined} aria-current={index + 1 === current ? 'step' : undefined}>
              <span>{isDone ? <Check size={13} strokeWidth={3} role="img" aria-label={done} /> : index + 1}</span>
              {item}
            </li>
          );
        })}
      </ol>
    );
  },
  css: `
    .m-steps { display: flex; flex-wrap: wrap; gap: 10px 12px; width: 100%; padding: 0; color: var(--m-muted); font-size: 14px; font-weight: 520; text-align: start; }
    .m-steps li { display: flex; align-items: center; gap: 8px; }
    .m-steps li:not(:last-child) { flex: auto; &::after { content: ''; flex: 1; min-width: 12px; margin-inline-start: 4px; border-top: 1px solid var(--m-border-strong); } }
    .m-steps li > span { display: grid; flex: none; place-content: center; width: 24px; height: 24px; border: 1px solid var(--m-border-strong); border-radius: 50%; font-size: 12px; }
    .m-steps :is([data-done], [aria-current]) { color: var(--m-text); }
    .m-steps [data-done] > span { border-color: transparent; background: var(--m-wash); color: var(--m-ink); }
    .m-steps [aria-current] > span { border-color: transparent; background: var(--m-accent); color: var(--m-on-accent); }
    @container page (width < 560px) { .m-steps { flex-direction: column; li::after { display: none; } } }
  `,
});
