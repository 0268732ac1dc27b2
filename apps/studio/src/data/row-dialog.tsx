import { type TableSchema, titleOf } from '@mortise/pages';
import { type ReactNode, useId } from 'react';
import { FormDialog } from '../controls/form-dialog.tsx';
import { CellInput } from './cells.tsx';
import type { Tables } from './tables.ts';
import { useDataText } from './text.ts';

interface RowDialogProps {
  tables: Tables;
  table: TableSchema;
  onAdded(): void;
  onClose(): void;
}

/** A row is added whole, so that none lacks a required value. */
export function RowDialog({ tables, table, onAdded, onClose }: RowDialogProps): ReactNode {
  const text = useDataText();
  const id = useId();
  const add = (values: Record<string, string>): Promise<void> =>
    tables.edit({ op: 'add', table: table.name, rows: [values] }).then(onAdded);
  return (
    <FormDialog className="data-form" title={text.addRow} confirm={text.save} onSubmit={add} onClose={onClose}>
      <div className="row-fields">
        {table.fields.map((field) => (
          <label key={field.name} htmlFor={id + field.name} data-type={field.type}>
            <span data-required={field.required}>{titleOf(field)}</span>
            <CellInput id={id + field.name} field={field} required={field.required} />
          </label>
        ))}
      </div>
    </FormDialog>
  );
}
