import type { Cells, Row, TableSchema } from '@mortise/pages';
import type { ReactNode } from 'react';
import { RowFields, toCells } from '../data/row-fields.tsx';
import { useRequest } from '../data/use-answer.ts';
import type { FormValues } from '../form-controls.ts';
import { Modal } from '../modal.tsx';
import { usePhrases } from '../phrases.ts';
import { ValidatedForm } from '../validated-form.tsx';

/** A new row starts with the values in `row`. */
export type RowTask = { verb: 'add'; row: Cells } | { verb: 'update' | 'remove'; row: Row };

interface RowDialogProps {
  table: string;
  schema: TableSchema;
  /** The fields that the table shows. */
  shown: string[];
  task: RowTask;
  onClose(): void;
}

/** Adds a row, edits one, or asks before deleting one. */
export function RowDialog({ table, schema, shown, task, onClose }: RowDialogProps): ReactNode {
  const phrases = usePhrases();
  const request = useRequest();
  const all = schema.fields.map(({ name }) => name);

  async function send(entered: FormValues): Promise<boolean> {
    const values = toCells(entered);
    if (task.verb === 'add') await request({ table, verb: 'add', values });
    else if (task.verb === 'remove') await request({ table, verb: 'remove', id: task.row.id });
    else {
      // Only what was changed, so that what someone else changed meanwhile is kept.
      const changed = Object.entries(values).filter(
        ([name, value]) => value !== (task.row[name] ?? (value === false ? false : null)),
      );
      if (changed.length > 0)
        await request({ table, verb: 'update', id: task.row.id, values: Object.fromEntries(changed) });
    }
    return true;
  }

  const [title, submitLabel] = {
    add: [phrases.addRow, phrases.add],
    update: [phrases.editRow, phrases.save],
    remove: [phrases.confirmRemoval, phrases.remove],
  }[task.verb] as [string, string];

  return (
    <Modal open title={title} onClose={onClose}>
      <ValidatedForm
        className="m-form"
        data-verb={task.verb}
        submitLabel={submitLabel}
        resetLabel={phrases.cancel}
        stored={schema.fields}
        onValues={send}
      >
        {task.verb === 'add' && <RowFields table={schema} names={all} row={task.row} />}
        {task.verb === 'update' && (
          <RowFields table={schema} names={shown.filter((name) => all.includes(name))} row={task.row} />
        )}
        {task.verb === 'remove' && <p className="m-note">{task.row[shown[0] ?? 'id']}</p>}
      </ValidatedForm>
    </Modal>
  );
}
