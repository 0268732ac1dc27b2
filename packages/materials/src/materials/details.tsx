import { type ReactNode, use } from 'react';
import { defineMaterial } from '../definition/define-material.ts';
import { labelOf } from '../parts/data/format.ts';
import { LanguageContext, usePhrases } from '../parts/phrases.ts';
import { cellRenderer } from '../parts/table/cells.tsx';

export const details = defineMaterial({
  name: 'Details',
  description: 'Labelled values',
  props: { items: { type: 'any', required: true, hint: '{label:value}' } },
  children: 'none',
  Component({ root, items = {} }): ReactNode {
    const language = use(LanguageContext);
    const phrases = usePhrases();
    // Pairs read as well as an object does.
    const pairs = Array.isArray(items) ? items.map((pair) => [pair].flat()) : Object.entries(items as object);
    return (
      <dl {...root}>
        {pairs.map(([name, value], index) => {
          const label = labelOf({ name: typeof name === 'string' ? name : JSON.stringify(name) });
          return (
            <div key={index}>
              <dt>{label}</dt>
              <dd>
                {cellRenderer({ name: 'value', label, type: 'text' }, [{ value }], language, phrases)(value) ?? '—'}
              </dd>
            </div>
          );
        })}
      </dl>
    );
  },
  css: `
    .m-details { display: grid; grid-template-columns: minmax(90px, min(34%, 200px)) 1fr; column-gap: 16px; align-content: start; width: 100%; font-size: 14px; text-align: start; }
    .m-details > div { display: grid; grid-column: span 2; grid-template-columns: subgrid; padding-block: 8px; }
    .m-details > div + div { border-top: 1px solid var(--m-border); }
    .m-details dt { color: var(--m-muted); }
  `,
});
