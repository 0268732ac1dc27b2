import { ArrowDown, ArrowUp, ChevronLeft, ChevronRight, Search } from 'lucide-react';
import { type MouseEvent, type ReactNode, use, useEffect } from 'react';
import { NoData } from '../data/load-states.tsx';
import { IconButton } from '../icon-button.tsx';
import { PanelHeading } from '../panel-heading.tsx';
import { LanguageContext, usePhrases } from '../phrases.ts';
import { cellRenderer } from './cells.tsx';
import { type Column, type RowQuery, readSort, type TableRow } from './columns.ts';

export interface Querying {
  query: RowQuery;
  onQuery(change: Partial<RowQuery>): void;
}

interface ToolbarProps extends Querying {
  title?: string;
  subtitle?: string;
  searchable: boolean;
  children?: ReactNode;
}

export function Toolbar({ title, subtitle, searchable, query, onQuery, children }: ToolbarProps): ReactNode {
  const phrases = usePhrases();
  return (
    <div className="m-table-toolbar">
      <PanelHeading title={title} subtitle={subtitle} />
      {searchable && (
        <label className="m-table-search">
          <Search size={14} aria-hidden />
          <input
            type="search"
            className="m-control"
            aria-label={phrases.search}
            placeholder={phrases.search}
            value={query.search}
            onChange={(event) => onQuery({ search: event.target.value, page: 0 })}
          />
        </label>
      )}
      {children}
    </div>
  );
}

interface RowsProps extends Querying {
  title?: string;
  columns: Column[];
  /** The rows of this page. */
  rows: TableRow[];
  /** The rows that set each column's format, if more than this page's are at hand. */
  allRows?: TableRow[];
  total: number;
  onRowClick?(row: TableRow): void;
  actions?(row: TableRow): ReactNode;
}

/** One page of rows under headings that sort, and the way to the other pages. */
export function Rows(props: RowsProps): ReactNode {
  const { title, columns, rows, allRows = rows, total, query, onQuery, onRowClick, actions } = props;
  const phrases = usePhrases();
  const language = use(LanguageContext);
  const { page, pageSize } = query;
  const lastPage = Math.max(0, Math.ceil(total / pageSize) - 1);
  // Rows may go while their page is shown.
  useEffect(() => {
    if (page > lastPage) onQuery({ page: lastPage });
  });

  const { sort, descending } = readSort(query.sort);
  const Arrow = descending ? ArrowDown : ArrowUp;
  const renderers = columns.map((column) => cellRenderer(column, allRows, language, phrases));
  const count = (figure: number): string => figure.toLocaleString(language);
  const isOnControl = ({ target }: MouseEvent): boolean => Boolean((target as Element).closest('a, button, input'));

  return (
    <>
      {columns.length > 0 && (
        <div className="m-table-scroll">
          <table aria-label={title ?? phrases.table}>
            <thead>
              <tr>
                {columns.map(({ name, label, type }, index) =>
                  label ? (
                    <th
                      key={index}
                      data-type={type}
                      aria-sort={name === sort ? (descending ? 'descending' : 'ascending') : undefined}
                    >
                      <button
                        type="button"
                        onClick={() => onQuery({ page: 0, sort: name !== sort ? name : descending ? '' : `-${name}` })}
                      >
                        {label}
                        {name === sort && <Arrow size={12} aria-hidden />}
                      </button>
                    </th>
                  ) : (
                    <td key={index} />
                  ),
                )}
                {actions && (
                  <th className="m-table-actions">
                    <span className="m-unseen">{phrases.actions}</span>
                  </th>
                )}
              </tr>
            </thead>
            <tbody>
              {rows.map((row, position) => (
                <tr
                  key={actions ? String(row.id) : position}
                  tabIndex={onRowClick && 0}
                  onClick={(event) => isOnControl(event) || onRowClick?.(row)}
                  onKeyDown={({ key, target, currentTarget }) =>
                    key === 'Enter' && target === currentTarget && onRowClick?.(row)
                  }
                >
                  {columns.map(({ name, type }, index) => (
                    <td key={index} data-type={type}>
                      <div>{renderers[index]?.(row[name])}</div>
                    </td>
                  ))}
                  {actions && <td className="m-table-actions">{actions(row)}</td>}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      {total === 0 && <NoData>{query.search ? phrases.noMatches : phrases.noRows}</NoData>}
      {lastPage > 0 && (
        <div className="m-table-pager">
          <span role="status">
            {phrases.range(count(page * pageSize + 1), count(Math.min(total, (page + 1) * pageSize)), count(total))}
          </span>
          <IconButton
            icon={ChevronLeft}
            label={phrases.previous}
            disabled={page === 0}
            onClick={() => onQuery({ page: page - 1 })}
          />
          <IconButton
            icon={ChevronRight}
            label={phrases.next}
            disabled={page >= lastPage}
            onClick={() => onQuery({ page: page + 1 })}
          />
        </div>
      )}
    </>
  );
}
