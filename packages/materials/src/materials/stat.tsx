import { type ReactNode, use } from 'react';
import { defineMaterial } from '../definition/define-material.ts';
import { numberFormat } from '../parts/data/format.ts';
import { LoadFailure, Skeleton } from '../parts/data/load-states.tsx';
import { summaryGrants, summaryProps, useSummary } from '../parts/data/summary.ts';
import { toneProp } from '../parts/notice.tsx';
import { LanguageContext } from '../parts/phrases.ts';

export const stat = defineMaterial({
  name: 'Stat',
  description: "Figure, or a table's total or count",
  props: {
    label: { type: 'string', required: true },
    value: { type: 'string' },
    note: { type: 'string' },
    tone: toneProp,
    ...summaryProps,
  },
  children: 'text',
  grants: summaryGrants,
  Component({ root, label, value, note, tone, children, ...props }): ReactNode {
    const language = use(LanguageContext);
    const summary = useSummary(props);
    // A leading change such as "+6%" stands out. Only `tone` can say whether it is good news.
    const [, change, rest = note] = /^([-+−↑↓]\S+)(.*)/s.exec(typeof note === 'string' ? note : '') ?? [];

    function figure(): ReactNode {
      if (summary.error !== undefined) return <LoadFailure of={summary} />;
      if (summary.loading) return <Skeleton lines={1} />;
      const total = summary.answer?.groups[0]?.value ?? null;
      const options = { currency: summary.measured?.currency, mostDecimals: 2 };
      const text = total === null ? '—' : numberFormat(language, [total], options)(total);
      return <strong>{props.table ? text : value}</strong>;
    }

    return (
      <div {...root} className={`${root.className} m-surface`} data-tone={tone}>
        <p>{label}</p>
        {figure()}
        {note && (
          <p>
            {change || !tone ? (
              <>
                {change && <b>{change}</b>}
                {rest}
              </>
            ) : (
              <b>{note}</b>
            )}
          </p>
        )}
        <p>{children}</p>
      </div>
    );
  },
  css: `
    .m-stat { display: grid; align-content: start; gap: 2px; }
    .m-stat.m-surface { padding: 16px 20px; }
    .m-row > .m-stat { flex: 1 1 150px; align-self: stretch; }
    .m-stat > p { color: var(--m-muted); font-size: 13.5px; line-height: 1.5; &:empty { display: none; } }
    .m-stat > p:first-child { font-weight: 520; }
    .m-stat > strong { font: var(--m-heading-weight) clamp(22px, 2.6cqi, 28px) / 1.35 var(--m-heading-font); letter-spacing: var(--m-tracking); }
    .m-stat b { color: var(--m-tone); font-weight: 550; }
    .m-grid:not([data-columns]):has(> .m-stat):not(:has(> :not(.m-stat))) { --m-narrowest: 140px; --m-gap: clamp(12px, 1.6cqi, 16px); }
    .m-grid:not([data-columns]):has(> .m-chart, > .m-table) { --m-narrowest: 340px; > .m-stat { align-self: start; } }
  `,
});
