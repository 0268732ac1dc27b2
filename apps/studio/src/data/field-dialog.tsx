import { Problem, ServerRefusal } from '@mortise/chat';
import { FIELD_TYPES, type FieldType, freeName, type TableField, type TableSchema, titleOf } from '@mortise/pages';
import type { TableEdit } from '@mortise/server/tables';
import { type ReactNode, useState } from 'react';
import { Button } from '../controls/buttons.tsx';
import { FormDialog } from '../controls/form-dialog.tsx';
import type { Tables } from './tables.ts';
import { useDataText } from './text.ts';

interface FieldDialogProps {
  tables: Tables;
  table: TableSchema;
  /** Absent for a new one. */
  field?: TableField;
  onClose(): void;
}

type FieldEdit = Extract<TableEdit, { op: 'alter' | 'drop_field' }>;

const WOULD_DISCARD = 409;

export function FieldDialog({ tables, table, field, onClose }: FieldDialogProps): ReactNode {
  const { field: text, save } = useDataText();
  const [type, setType] = useState(field?.type ?? 'text');
  /** An edit that waits for the person to agree to what it deletes. Any change to the form withdraws it. */
  const [warning, setWarning] = useState<{ edit: FieldEdit; message: string }>();

  const send = (edit: FieldEdit): Promise<unknown> =>
    tables.edit(edit).catch((error) => {
      if (!(error instanceof ServerRefusal && error.status === WOULD_DISCARD)) throw error;
      setWarning({ edit, message: error.message });
      return false;
    });
  const submit = ({ label = '', required, options, currency }: Record<string, string>): Promise<unknown> => {
    if (warning) return send({ ...warning.edit, discard: true });
    const name = field?.name ?? freeName(label, new Set(table.fields.map(({ name }) => name)));
    const lines = options?.split('\n').filter((line) => line.trim());
    const edit = { name, label, type, required: Boolean(required), options: lines, currency: currency?.toUpperCase() };
    return send({ op: 'alter', table: table.name, fields: [edit] });
  };
  return (
    <FormDialog
      className="data-form"
      title={field ? text.edit(titleOf(field)) : text.add}
      confirm={warning ? text.anyway : save}
      tone={warning ? 'danger' : 'primary'}
      extra={(attempt) =>
        field &&
        !warning && (
          <Button
            data-quiet
            data-first
            onClick={() => attempt(() => send({ op: 'drop_field', table: table.name, field: field.name }))}
          >
            {text.remove}
          </Button>
        )
      }
      onSubmit={submit}
      onClose={onClose}
    >
      <fieldset className="stack" onChange={() => setWarning(undefined)}>
        <label>
          {text.label}
          <input
            className="field"
            name="label"
            required
            maxLength={200}
            autoComplete="off"
            defaultValue={field && titleOf(field)}
          />
          {field && <small>{text.nameIs(field.name)}</small>}
        </label>
        <label>
          {text.type}
          <select className="field" value={type} onChange={({ target }) => setType(target.value as FieldType)}>
            {FIELD_TYPES.map((each) => (
              <option key={each} value={each}>
                {text.types[each]}
              </option>
            ))}
          </select>
        </label>
        {type === 'select' && (
          <label>
            {text.options}
            <textarea className="field" name="options" rows={4} defaultValue={field?.options?.join('\n')} />
          </label>
        )}
        {type === 'number' && (
          <label>
            {text.currency}
            <input className="field" name="currency" pattern="[A-Za-z]{3}" defaultValue={field?.currency} />
          </label>
        )}
        <label data-type="checkbox">
          {text.required}
          <input type="checkbox" name="required" defaultChecked={field?.required} />
        </label>
      </fieldset>
      {warning && <Problem title={text.discards} detail={warning.message} />}
    </FormDialog>
  );
}
