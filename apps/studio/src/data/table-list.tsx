import { Problem } from '@mortise/chat';
import { freeName } from '@mortise/pages';
import type { StoredTable } from '@mortise/server/tables';
import { History, Plus, Table2, Trash2, Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { IconButton } from '../controls/buttons.tsx';
import { DeleteDialog } from '../controls/delete-dialog.tsx';
import { FormDialog } from '../controls/form-dialog.tsx';
import { useText } from '../preferences/preferences.ts';
import { DataHistory } from './data-history.tsx';
import { ImportDialog } from './import-dialog.tsx';
import type { Tables } from './tables.ts';
import { useDataText } from './text.ts';
import { useTablesState } from './use-tables.ts';

/** The sidebar's Data section. */
export function TableList({ tables, onOpened }: { tables: Tables; onOpened?(): void }): ReactNode {
  const [text, common] = [useDataText(), useText()];
  const { list, open, failure } = useTablesState(tables);
  const [dialog, setDialog] = useState<'new' | 'import' | 'history' | StoredTable>();
  const closeDialog = (): void => setDialog(undefined);
  const show = (name: string): void => {
    tables.open(name);
    onOpened?.();
  };
  const create = async ({ name = '' }: Record<string, string>): Promise<void> => {
    const table = freeName(name, new Set());
    await tables.edit({ op: 'create', table, fields: [{ name: 'name', label: text.firstField }] });
    show(table);
  };
  return (
    <nav className="item-list table-list" aria-label={text.title}>
      <header>
        <span>{text.title}</span>
        <IconButton icon={History} label={text.history.title} onClick={() => setDialog('history')} />
        <IconButton writes icon={Upload} label={text.csv.import} onClick={() => setDialog('import')} />
        <IconButton writes icon={Plus} label={text.newTable} onClick={() => setDialog('new')} />
      </header>
      {failure && !list && <Problem title={common.notLoaded} detail={failure} />}
      {list?.length === 0 && <p>{text.none}</p>}
      <ul>
        {list?.map((table) => (
          <li key={table.name} data-current={table.name === open}>
            <button
              type="button"
              className="sidebar-row"
              aria-current={table.name === open || undefined}
              onClick={() => show(table.name)}
            >
              <Table2 />
              <span className="truncated">{table.name}</span>
              <small>{table.rowCount.toLocaleString(common.chatLabels.locale)}</small>
            </button>
            <div className="item-actions">
              <IconButton writes icon={Trash2} label={common.delete} onClick={() => setDialog(table)} />
            </div>
          </li>
        ))}
      </ul>
      {dialog === 'new' && (
        <FormDialog
          className="data-form"
          look="narrow"
          title={text.newTable}
          confirm={text.create}
          onSubmit={create}
          onClose={closeDialog}
        >
          <label>
            {text.tableName}
            <input className="field" name="name" required autoComplete="off" />
          </label>
        </FormDialog>
      )}
      {dialog === 'import' && <ImportDialog tables={tables} onImported={show} onClose={closeDialog} />}
      {dialog === 'history' && <DataHistory tables={tables} onClose={closeDialog} />}
      {typeof dialog === 'object' && (
        <DeleteDialog
          name={dialog.name}
          detail={text.deleteTable(dialog.rowCount)}
          onDelete={() => tables.edit({ op: 'drop_table', table: dialog.name, discard: true })}
          onClose={closeDialog}
        />
      )}
    </nav>
  );
}
