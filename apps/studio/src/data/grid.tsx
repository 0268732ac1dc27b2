// biome-ignore-all lint/a11y/noNoninteractiveElementToInteractiveRole: a table with this role is ARIA's data grid
import { type Row, type TableField, titleOf } from '@mortise/pages';
import { tsvParseRows } from 'd3-dsv';
import { ArrowDown, ArrowUp, Plus, Settings2 } from 'lucide-react';
import { type ClipboardEvent, type KeyboardEvent, type ReactNode, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { canEdit } from '../accounts/standing.ts';
import { IconButton } from '../controls/buttons.tsx';
import { CellEditor } from './cell-editor.tsx';
import { CellView, FieldTitle } from './cells.tsx';
import type { PasteArea } from './paste-cells.ts';
import { useDataText } from './text.ts';

export interface Order {
  sort?: string;
  descending?: boolean;
}

/** The cell that is being edited, and the text that its editor starts with. */
export interface Editing {
  id: string;
  field: string;
  text: string;
}

interface GridProps {
  name: string;
  fields: TableField[];
  rows: Row[];
  order: Order;
  selected: string[];
  editing: Editing | undefined;
  onOrder(order: Order): void;
  onSelect(ids: string[]): void;
  onEditing(editing: Editing | undefined): void;
  /** Answers what is wrong with the value, if it was not taken. */
  onSave(row: Row, field: TableField, value: unknown): string | undefined;
  onPaste(block: string[][], area: PasteArea): void;
  onFault(fault: string | undefined): void;
  /** With no field, to add one. */
  onField(field?: TableField): void;
}

const FAR = Number.POSITIVE_INFINITY;
const MOVES: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-20, 0],
  PageDown: [20, 0],
  Home: [0, -FAR],
  End: [0, FAR],
};

/** One page of rows. It is a single stop in the tab order, and the arrow keys move within it. */
export function Grid(props: GridProps): ReactNode {
  const { name, fields, rows, selected, editing, onSelect, onEditing, onSave, onFault } = props;
  const text = useDataText();
  const body = useRef<HTMLTableSectionElement>(null);
  const [[wantedRow, wantedColumn], setActive] = useState([0, 0] as [number, number]);
  const within = (index: number, { length }: unknown[]): number => Math.max(0, Math.min(index, length - 1));
  const [activeRow, activeColumn] = [within(wantedRow, rows), within(wantedColumn, fields)];
  const [row, field] = [rows[activeRow] as Row, fields[activeColumn] as TableField];

  const move = ([down, right]: [number, number]): void =>
    body.current?.rows[within(activeRow + down, rows)]?.cells[within(activeColumn + right, fields) + 1]?.focus();
  const toggleRow = ({ id }: Row): void =>
    onSelect(selected.includes(id) ? selected.filter((other) => other !== id) : [...selected, id]);
  const write = (value: unknown): void => {
    if (canEdit()) onFault(onSave(row, field, value));
  };
  const edit = (text = String(row[field.name] ?? '')): void => {
    if (field.type === 'checkbox') write(!row[field.name]);
    else if (canEdit()) flushSync(() => onEditing({ id: row.id, field: field.name, text }));
  };

  const isOnCell = ({ target }: { target: EventTarget }): boolean => target instanceof HTMLTableCellElement;
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key } = event;
    if (!isOnCell(event) || event.ctrlKey || event.metaKey) return;
    if (MOVES[key]) move(MOVES[key]);
    else if (key === ' ' && event.shiftKey) toggleRow(row);
    else if (key === 'Enter' || key === 'F2' || key === ' ') edit();
    else if (key === 'Delete' || key === 'Backspace') write(null);
    else {
      // The editor opens at once, so the key itself lands in it.
      if ((key.length === 1 || key === 'Process') && field.type !== 'checkbox')
        edit(field.type === 'select' || field.type === 'date' ? undefined : '');
      return;
    }
    event.preventDefault();
  };
  const paste = (copied: string): void => {
    const block = tsvParseRows(copied);
    // Lines with no tab among them are one value to a field for long text.
    if (field.type === 'textarea' && !/\t|^"/.test(copied)) write(copied);
    else if (block.flat().length <= 1) write(block[0]?.[0] ?? '');
    else props.onPaste(block, { rows: rows.slice(activeRow), fields: fields.slice(activeColumn) });
  };
  const onClipboard = (event: ClipboardEvent): void => {
    if (editing) return;
    event.preventDefault();
    if (event.type === 'copy') event.clipboardData.setData('text/plain', String(row[field.name] ?? ''));
    else if (canEdit()) paste(event.clipboardData.getData('text/plain'));
  };

  return (
    <table className="data-grid" role="grid" aria-label={name}>
      <GridHead {...props} />
      <tbody ref={body} onKeyDown={onKeyDown} onCopy={onClipboard} onPaste={onClipboard}>
        {rows.map((each, rowIndex) => (
          <tr key={each.id} aria-selected={selected.includes(each.id)}>
            <th scope="row">
              <label>
                <span>{each.id}</span>
                <input
                  type="checkbox"
                  tabIndex={-1}
                  aria-label={text.selectRow(each.id)}
                  checked={selected.includes(each.id)}
                  onChange={() => toggleRow(each)}
                />
              </label>
            </th>
            {fields.map((column, columnIndex) => (
              // biome-ignore lint/a11y/useKeyWithClickEvents: the body takes the keys for all its cells
              <td
                key={column.name}
                data-type={column.type}
                tabIndex={rowIndex === activeRow && columnIndex === activeColumn ? 0 : -1}
                onFocus={() => setActive([rowIndex, columnIndex])}
                onClick={({ target }) => (target as Element).closest('.tick') && edit()}
                onDoubleClick={() => !editing && column.type !== 'checkbox' && edit()}
              >
                <div className="truncated">
                  <CellView field={column} cell={each[column.name]} />
                </div>
                {editing?.id === each.id && editing.field === column.name && (
                  <CellEditor
                    field={column}
                    text={editing.text}
                    onSave={(value) => onSave(each, column, value)}
                    onDone={(way) => {
                      if (way) move(way);
                      onEditing(undefined);
                    }}
                  />
                )}
              </td>
            ))}
            <td aria-hidden />
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function GridHead({ fields, rows, order, selected, onOrder, onSelect, onField }: GridProps): ReactNode {
  const text = useDataText();
  const allSelected = rows.length > 0 && selected.length === rows.length;
  return (
    <thead>
      <tr>
        <th>
          <label>
            <input
              type="checkbox"
              aria-label={text.selectAll}
              checked={allSelected}
              onChange={() => onSelect(allSelected ? [] : rows.map(({ id }) => id))}
            />
          </label>
        </th>
        {fields.map((field) => {
          const way = order.sort !== field.name ? undefined : order.descending ? 'descending' : 'ascending';
          const next = way === 'descending' ? {} : { sort: field.name, descending: way === 'ascending' };
          return (
            <th key={field.name} scope="col" data-type={field.type} aria-sort={way}>
              <div>
                <button type="button" className="column-title" onClick={() => onOrder(next)}>
                  <FieldTitle field={field} />
                  {way && (order.descending ? <ArrowDown /> : <ArrowUp />)}
                </button>
                <IconButton
                  writes
                  icon={Settings2}
                  label={text.field.edit(titleOf(field))}
                  onClick={() => onField(field)}
                />
              </div>
            </th>
          );
        })}
        <th>
          <IconButton writes icon={Plus} label={text.field.add} onClick={() => onField()} />
        </th>
      </tr>
    </thead>
  );
}
