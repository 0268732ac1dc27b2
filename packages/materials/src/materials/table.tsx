import { type ReactNode, use, useState } from 'react';
import { defineMaterial, type ValuesOf } from '../definition/define-material.ts';
import { orFault } from '../parts/or-fault.tsx';
import { type Language, LanguageContext } from '../parts/phrases.ts';
import { type RowQuery, readSort } from '../parts/table/columns.ts';
import { findRows, readInlineTable } from '../parts/table/inline-rows.ts';
import { StoredTable } from '../parts/table/stored-table.tsx';
import { tableGrants, tableProps } from '../parts/table/table-props.ts';
import { type Querying, Rows, Toolbar } from '../parts/table/table-view.tsx';

const usualPageSize = 15;
const largestPageSize = 100;

export const table = defineMaterial({
  name: 'Table',
  description: 'Searches, sorts and pages rows or a table; allow adds editing',
  props: tableProps,
  children: 'none',
  grants: tableGrants,
  Component({ root, ...props }): ReactNode {
    const language = use(LanguageContext);
    const [chosen, setChosen] = useState<Partial<RowQuery>>({});
    const pageSize = Math.min(largestPageSize, Math.max(1, Math.floor(props.pageSize || usualPageSize)));
    const querying: Querying = {
      query: { search: '', page: 0, pageSize, ...chosen, sort: chosen.sort ?? props.sort },
      onQuery: (change): void => setChosen((before) => ({ ...before, ...change })),
    };
    return (
      <div {...root} className={`${root.className} m-surface`}>
        {props.table ? (
          <StoredTable {...props} {...querying} table={props.table} />
        ) : (
          orFault(() => inlineTable({ ...props, ...querying }, language))
        )}
      </div>
    );
  },
  css: `
    .m-table { --m-edge: 20px; container-type: inline-size; width: 100%; overflow: clip; font-size: 14px; line-height: 1.5; }
    .m-table.m-surface { padding: 0; }
    .m-surface .m-table { box-shadow: none; --m-edge: 14px; }
    .m-table-toolbar { display: flex; flex-wrap: wrap; align-items: center; gap: 10px 8px; padding: 14px var(--m-edge); border-bottom: 1px solid var(--m-border); }
    .m-table-toolbar:empty { display: none; }
    .m-table-toolbar > :first-child { margin-inline-end: auto; }
    .m-table-toolbar .m-button { gap: 5px; }
    .m-table-search { display: grid; flex: 0 1 240px; align-items: center; }
    .m-table-search > * { grid-area: 1 / 1; }
    .m-table-search svg { z-index: 1; margin-inline-start: 11px; color: var(--m-muted); }
    .m-table-search input { padding-inline-start: 32px; }
    .m-table-scroll { position: relative; overflow-x: auto; scrollbar-width: thin; }
    .m-table table { width: 100%; border-spacing: 0; overflow-wrap: break-word; }
    .m-table :is(th, td) { height: 42px; padding: 6px 12px; background: var(--m-surface); text-align: start; }
    .m-table :is(th, td):first-child { padding-inline-start: var(--m-edge); }
    .m-table :is(th, td):last-child { padding-inline-end: var(--m-edge); }
    .m-table thead :is(th, td) { height: 36px; background: color-mix(in srgb, var(--m-text) 2.5%, var(--m-surface)); }
    .m-table tbody td { border-top: 1px solid var(--m-border); }
    .m-table tbody td:first-child { font-weight: 520; }
    .m-table td > div { width: max-content; max-width: clamp(150px, 40cqi, 420px); }
    .m-table td:is([data-type='email'], [data-type='url']) > div { max-width: 260px; overflow: clip; overflow-clip-margin: 4px; text-overflow: ellipsis; white-space: nowrap; }
    .m-table tbody tr:hover td { background: color-mix(in srgb, var(--m-text) 3%, var(--m-surface)); }
    .m-table tr[tabindex] { outline-offset: -2px; cursor: pointer; }
    .m-table th button { display: inline-flex; align-items: center; gap: 4px; min-height: 24px; padding: 0; border: 0; background: none; color: var(--m-muted); font: 520 13px var(--m-font); white-space: nowrap; cursor: pointer; }
    .m-table th:is([aria-sort], :hover) button { color: var(--m-text); }
    .m-table :is(th, td)[data-type='number']:not(:first-child) { text-align: end; font-variant-numeric: tabular-nums; > div { margin-inline-start: auto; } }
    .m-table tr > [data-type='number'] + :not([data-type='number'], .m-table-actions) { padding-inline-start: 28px; }
    .m-table td[data-type='date'], .m-table td a:not([class]) { color: var(--m-muted); text-decoration: none; }
    .m-table td a:not([class]):hover { color: var(--m-text); text-decoration: underline; }
    .m-table [data-checked] { display: block; color: var(--m-muted); }
    .m-table [data-checked='true'] { color: var(--m-success); }
    .m-table .m-table-actions:last-child { position: sticky; right: 0; width: 1px; padding: 0 10px 0 4px; white-space: nowrap; }
    .m-choice { display: flex; align-items: center; gap: 6px; padding: 1px 9px 1px 8px; border: 1px solid var(--m-border); border-radius: calc(var(--m-radius) * 2); font-size: 12.5px; font-weight: 500; line-height: 20px; }
    .m-table > .m-empty, .m-table-pager { border-top: 1px solid var(--m-border); border-radius: 0; }
    .m-table > :is(.m-skeleton, .m-alert, .m-stand-in) { width: auto; margin: 16px var(--m-edge); }
    .m-table-pager { display: flex; align-items: center; gap: 2px; padding: 8px 10px 8px var(--m-edge); color: var(--m-muted); font-size: 13px; }
    .m-table-pager span { margin-inline-end: auto; font-variant-numeric: tabular-nums; }
    .m-form[data-verb='remove'] [type='submit'] { --m-accent: var(--m-danger); --m-on-accent: var(--m-surface); }
    /* On a phone the columns scroll sideways inside the table. */
    @container (width < 520px) {
      .m-table > * { --m-edge: 14px; }
      .m-table-toolbar > .m-panel-heading { flex-basis: 100%; }
      .m-table-search { flex: 1; }
      .m-table-actions { box-shadow: -1px 0 var(--m-border), -6px 0 8px -4px rgb(0 0 0 / 0.18); }
    }
  `,
});

function inlineTable(props: ValuesOf<typeof tableProps> & Querying, language: Language): ReactNode {
  const { query, onRowClick } = props;
  const inline = readInlineTable(props.rows, props.columns);
  // The `sort` prop names a column by its heading, and a click by its key.
  const { sort, descending } = readSort(query.sort);
  const sorted = inline.columns.find(({ name }) => name === sort) ?? inline.columns.find(({ label }) => label === sort);
  const keyed = { ...query, sort: sorted && `${descending ? '-' : ''}${sorted.name}` };
  const found = findRows(inline, keyed, language);
  const start = query.page * query.pageSize;
  return (
    <>
      <Toolbar {...props} searchable={props.search ?? (inline.rows.length > query.pageSize || query.search !== '')} />
      <Rows
        {...props}
        query={keyed}
        columns={inline.columns}
        rows={found.slice(start, start + query.pageSize)}
        allRows={inline.rows}
        total={found.length}
        onRowClick={onRowClick && ((row): unknown => onRowClick(inline.given.get(row)))}
      />
    </>
  );
}
