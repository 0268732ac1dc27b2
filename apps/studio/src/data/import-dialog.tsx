import { Problem } from '@mortise/chat';
import { freeName } from '@mortise/pages';
import type { ImportRequest, ImportResponse } from '@mortise/server/tables';
import { type ReactNode, useCallback, useState } from 'react';
import { FileDrop } from '../controls/file-drop.tsx';
import { FormDialog } from '../controls/form-dialog.tsx';
import { useLoaded } from '../controls/use-loaded.ts';
import { CellView, FieldTitle } from './cells.tsx';
import type { Tables } from './tables.ts';
import { useDataText } from './text.ts';

const LARGEST_FILE = 8 * 2 ** 20;
const NOTATIONS = {
  dates: { 'day-first': '31/12/2026', 'month-first': '12/31/2026' },
  decimal: { point: '1,234.5', comma: '1.234,5' },
};

interface ImportDialogProps {
  tables: Tables;
  into?: string;
  onImported?(table: string): void;
  onClose(): void;
}

/** Shows what a file will become before anything is stored. Without `into`, it becomes a new table. */
export function ImportDialog({ tables, into, onImported, onClose }: ImportDialogProps): ReactNode {
  const { csv: text, tableName } = useDataText();
  const [file, setFile] = useState<File>();
  const [notation, setNotation] = useState<Pick<ImportRequest, 'dates' | 'decimal'>>({});
  const read = useCallback(async () => {
    if (!file) return undefined;
    if (file.size > LARGEST_FILE) throw new Error(text.tooLarge);
    const request = { csv: await file.text(), table: into ?? 'new', append: into !== undefined, ...notation };
    return { file, notation, request, preview: await tables.preview(request) };
  }, [tables, file, into, notation, text]);
  const { value, failure } = useLoaded(read);
  const ready = !failure && value?.file === file && value?.notation === notation ? value : undefined;

  const submit = async ({ name = '' }: Record<string, string>): Promise<void> => {
    const table = into ?? freeName(name, new Set());
    await tables.import({ ...(ready?.request as ImportRequest), table });
    onImported?.(table);
  };
  const suggested =
    file && freeName(file.name.replace(/\.\w+$/, ''), new Set(tables.store.state.list?.map(({ name }) => name)));
  return (
    <FormDialog
      className="data-form"
      title={into ? text.append(into) : text.import}
      confirm={ready ? text.confirm(ready.preview.total) : text.import}
      disabled={!ready}
      onSubmit={submit}
      onClose={onClose}
    >
      <FileDrop label={text.file} prompt={text.choose} accept=".csv,.tsv,.txt" file={file} onFile={setFile} />
      {file && (
        <div className="import-options">
          {!into && (
            <label>
              {tableName}
              <input key={suggested} className="field" name="name" required defaultValue={suggested} />
            </label>
          )}
          {(['dates', 'decimal'] as const).map((kind) => (
            <label key={kind}>
              {text[kind]}
              <select
                className="field"
                onChange={({ target }) => setNotation({ ...notation, [kind]: target.value || undefined })}
              >
                <option value="">{text.automatic}</option>
                {Object.entries(NOTATIONS[kind]).map(([value, example]) => (
                  <option key={value} value={value}>
                    {example}
                  </option>
                ))}
              </select>
            </label>
          ))}
        </div>
      )}
      {failure && <Problem title={text.notRead} detail={failure} />}
      {ready && <Preview {...ready.preview} />}
    </FormDialog>
  );
}

function Preview({ fields, rows, notes }: ImportResponse): ReactNode {
  return (
    <>
      <div className="import-preview">
        <table>
          <thead>
            <tr>
              {fields.map((field) => (
                <th key={field.name}>
                  <div className="column-title">
                    <FieldTitle field={field} />
                  </div>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => (
              <tr key={index}>
                {fields.map((field) => (
                  <td key={field.name} className="truncated" data-type={field.type}>
                    <CellView field={field} cell={row[field.name]} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {notes.length > 0 && <p className="secondary import-notes">{notes.join('\n')}</p>}
    </>
  );
}
