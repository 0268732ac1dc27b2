import { isComposing } from '@mortise/chat';
import type { TableField } from '@mortise/pages';
import { type KeyboardEvent, type ReactNode, useCallback, useRef, useState } from 'react';
import { CellInput } from './cells.tsx';

interface CellEditorProps {
  field: TableField;
  text: string;
  /** Answers what is wrong with the value, if it was not taken. */
  onSave(text: string): string | undefined;
  /** With the way that the focus goes on, unless it has left the grid. */
  onDone(move?: [rows: number, columns: number]): void;
}

/** Edits one cell. A wrong value stays in it, with the reason, until it is mended or given up with Escape. */
export function CellEditor({ field, text, onSave, onDone }: CellEditorProps): ReactNode {
  const control = useRef<HTMLInputElement>(null);
  const isDone = useRef(false);
  const [fault, setFault] = useState<string>();
  const focus = useCallback((element: HTMLInputElement | null): void => {
    control.current = element;
    element?.focus();
    if (typeof element?.selectionStart === 'number') element.selectionStart = element.value.length;
  }, []);

  const finish = (save: boolean, move?: [number, number]): void => {
    if (isDone.current || !control.current) return;
    const { value, validity, validationMessage } = control.current;
    // Half a date has no value, and must not empty the cell.
    const refusal = !save ? undefined : validity.badInput ? validationMessage : onSave(value);
    setFault(refusal);
    isDone.current = refusal === undefined;
    if (isDone.current) onDone(move);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    event.stopPropagation();
    const { key, shiftKey } = event;
    if (isComposing(event) || (key === 'Enter' && shiftKey && field.type === 'textarea')) return;
    if (key === 'Escape') finish(false, [0, 0]);
    else if (key === 'Enter') finish(true, [1, 0]);
    else if (key === 'Tab') finish(true, [0, shiftKey ? -1 : 1]);
    else return;
    event.preventDefault();
  };
  return (
    <fieldset
      className="cell-editor"
      aria-invalid={fault !== undefined}
      onKeyDown={onKeyDown}
      onBlur={() => document.hasFocus() && finish(true)}
    >
      <CellInput field={field} defaultValue={text} ref={focus} />
      {fault && <p role="alert">{fault}</p>}
    </fieldset>
  );
}
