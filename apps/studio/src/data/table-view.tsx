import { messageOf } from '@mortise/agent';
import { Problem } from '@mortise/chat';
import { type Row, readCells, type TableField } from '@mortise/pages';
import type { StoredTable } from '@mortise/server/tables';
import {
  ChevronLeft,
  ChevronRight,
  Download,
  Plus,
  Redo2,
  Search,
  SearchX,
  Table2,
  Trash2,
  Undo2,
  Upload,
  X,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { canEdit } from '../accounts/standing.ts';
import { Button, IconButton } from '../controls/buttons.tsx';
import { Loading, Placeholder } from '../controls/placeholder.tsx';
import { saveFile } from '../controls/save-file.ts';
import { useText } from '../preferences/preferences.ts';
import { FieldDialog } from './field-dialog.tsx';
import { type Editing, Grid, type Order } from './grid.tsx';
import { ImportDialog } from './import-dialog.tsx';
import { type PasteArea, pasteEdits } from './paste-cells.ts';
import { RowDialog } from './row-dialog.tsx';
import type { Tables } from './tables.ts';
import { useDataText } from './text.ts';
import { useRows } from './use-rows.ts';
import { useShortcuts } from './use-shortcuts.ts';
import { useTablesState } from './use-tables.ts';
import './table-view.css';
import './grid.css';
import './forms.css';

const PAGE_SIZE = 100;

/** The open table, over the canvas. The chat stays beside it. */
export function OpenTable({ tables }: { tables: Tables }): ReactNode {
  const { list, open } = useTablesState(tables);
  const table = list?.find(({ name }) => name === open);
  return table && <TableView key={table.name} tables={tables} table={table} />;
}

function TableView({ tables, table }: { tables: Tables; table: StoredTable }): ReactNode {
  const [text, { notLoaded, notSaved, chatLabels }] = [useDataText(), useText()];
  const { undo, redo } = useTablesState(tables);
  const [query, setQuery] = useState<Order & { search?: string; offset?: number }>({});
  const [editing, setEditing] = useState<Editing>();
  const [ticked, setTicked] = useState<string[]>([]);
  const [fault, setFault] = useState<string>();
  const [dialog, setDialog] = useState<'row' | 'import' | { field?: TableField }>();

  const order = table.fields.some(({ name }) => name === query.sort) ? query : {};
  const { page, failure, patch } = useRows(
    tables,
    table,
    { ...query, sort: order.sort, descending: order.descending, limit: PAGE_SIZE },
    editing !== undefined,
  );
  const { rows = [], total = 0, offset = 0 } = page ?? {};
  const selected = rows.map(({ id }) => id).filter((id) => ticked.includes(id));
  // The last page has lost its rows.
  if (page && rows.length === 0 && offset > 0 && query.offset === offset)
    setQuery({ ...query, offset: lastPage(total) });
  if (editing && !table.fields.some(({ name }) => name === editing.field)) setEditing(undefined);

  const attempt = (work: Promise<unknown>): void => {
    setFault(undefined);
    work.catch((error) => setFault(messageOf(error)));
  };
  const step = (way: 'undo' | 'redo'): void =>
    attempt(tables.step(way).then((undone) => undone?.kept.length && setFault(text.partlyUndone)));
  const save = (row: Row, { name }: TableField, value: unknown): string | undefined => {
    try {
      const cells = readCells(table, { [name]: value }, 'changed');
      if (cells[name] === row[name]) return undefined;
      patch(row.id, cells);
      attempt(tables.edit({ op: 'update', table: table.name, rows: [{ ...cells, id: row.id }] }));
      return undefined;
    } catch (error) {
      return messageOf(error);
    }
  };
  const paste = (block: string[][], area: PasteArea): void => {
    const passesPage = block.length > area.rows.length && offset + PAGE_SIZE < total;
    if (passesPage || block.some(({ length }) => length > area.fields.length)) setFault(text.pasteTooLarge);
    else attempt(tables.edit(...pasteEdits(table.name, block, area)));
  };
  const removeSelected = (): void => {
    attempt(tables.edit({ op: 'remove', table: table.name, ids: selected }));
    setTicked([]);
  };
  const view = useShortcuts((key, shift) => {
    if (key === 'z' || key === 'y') return () => step(key === 'y' || shift ? 'redo' : 'undo');
    if (key === 'enter' && canEdit()) return () => setDialog('row');
    return (key === 'backspace' || key === 'delete') && selected.length > 0 ? removeSelected : undefined;
  });
  const closeDialog = (): void => setDialog(undefined);
  const figure = (number: number): string => number.toLocaleString(chatLabels.locale);

  return (
    <section className="table-view" aria-label={text.title} ref={view}>
      <header className="bar">
        <Table2 />
        <h2 className="truncated">{table.name}</h2>
        <label className="table-search">
          <Search />
          <input
            className="field"
            type="search"
            aria-label={text.search}
            placeholder={text.search}
            maxLength={200}
            value={query.search ?? ''}
            onChange={({ target }) => setQuery({ ...query, search: target.value, offset: 0 })}
          />
        </label>
        <IconButton writes icon={Undo2} label={text.undo} disabled={undo.length === 0} onClick={() => step('undo')} />
        <IconButton writes icon={Redo2} label={text.redo} disabled={redo.length === 0} onClick={() => step('redo')} />
        <IconButton writes icon={Upload} label={text.csv.append(table.name)} onClick={() => setDialog('import')} />
        <IconButton
          icon={Download}
          label={text.csv.export}
          onClick={() => attempt(tables.export(table.name).then((file) => saveFile(`${table.name}.csv`, file)))}
        />
        <IconButton icon={X} label={text.close} onClick={() => tables.open(undefined)} />
      </header>
      {failure && <Problem title={notLoaded} detail={failure} />}
      {fault && <Problem title={notSaved} detail={fault} />}
      <div className="table-scroller" key={offset}>
        <Grid
          {...{ rows, order, selected, editing }}
          name={table.name}
          fields={table.fields}
          onOrder={(next) => setQuery({ search: query.search, ...next })}
          onSelect={setTicked}
          onEditing={setEditing}
          onSave={save}
          onPaste={paste}
          onFault={setFault}
          onField={(field) => setDialog({ field })}
        />
        {!page && !failure && <Loading />}
        {page &&
          total === 0 &&
          (table.rowCount > 0 ? (
            <Placeholder icon={SearchX} {...text.noMatch} />
          ) : (
            <Placeholder icon={Table2} {...text.empty} />
          ))}
      </div>
      <footer className="bar">
        <Button writes onClick={() => setDialog('row')}>
          <Plus />
          {text.addRow}
        </Button>
        {selected.length > 0 && (
          <Button writes onClick={removeSelected}>
            <Trash2 />
            {text.deleteRows(selected.length)}
          </Button>
        )}
        <output className="truncated">
          {total > PAGE_SIZE
            ? text.range(figure(offset + 1), figure(offset + rows.length), figure(total))
            : page && text.rows(total)}
        </output>
        <IconButton
          icon={ChevronLeft}
          label={text.previous}
          disabled={offset === 0}
          onClick={() => setQuery({ ...query, offset: offset - PAGE_SIZE })}
        />
        <IconButton
          icon={ChevronRight}
          label={text.next}
          disabled={offset + PAGE_SIZE >= total}
          onClick={() => setQuery({ ...query, offset: offset + PAGE_SIZE })}
        />
      </footer>
      {dialog === 'row' && (
        <RowDialog
          tables={tables}
          table={table}
          onAdded={() => setQuery({ offset: lastPage(table.rowCount + 1) })}
          onClose={closeDialog}
        />
      )}
      {dialog === 'import' && <ImportDialog tables={tables} into={table.name} onClose={closeDialog} />}
      {typeof dialog === 'object' && (
        <FieldDialog tables={tables} table={table} field={dialog.field} onClose={closeDialog} />
      )}
    </section>
  );
}

function lastPage(total: number): number {
  return Math.max(0, Math.ceil(total / PAGE_SIZE) - 1) * PAGE_SIZE;
}
