import type { NodeOf } from '@mortise/agent/cards';
import { type ReactNode, useState } from 'react';
import { useCardLabels } from '../card-labels.ts';

const FIRST_ROWS = 20;
const MORE_ROWS = 200;

/** Numbers are shown as they are, since a column may hold years or ids. */
export function TableView({ grid: { title, columns, rows } }: { grid: NodeOf<'Table' | 'Chart'> }): ReactNode {
  const labels = useCardLabels();
  const [count, setCount] = useState(FIRST_ROWS);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <div className="mortise-a2ui-table" tabIndex={0}>
      <table aria-label={title || labels.table}>
        <thead>
          <tr>
            {columns.map(({ label, numeric }, index) => (
              <th key={index} scope="col" data-numeric={numeric}>
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, count).map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, index) => (
                <td key={index} data-numeric={columns[index]?.numeric}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length === 0 && <p>{labels.noRows}</p>}
      {rows.length > count && (
        <button type="button" onClick={() => setCount(count + MORE_ROWS)}>
          {labels.showMore(rows.length - count)}
        </button>
      )}
    </div>
  );
}
