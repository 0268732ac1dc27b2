import type { ComponentProps, ReactNode } from 'react';
import './fields.css';

const VERBATIM = { className: 'field', autoComplete: 'off', autoCapitalize: 'off', spellCheck: false };

export function Field({
  label,
  onText,
  ...input
}: ComponentProps<'input'> & { label: string; onText?(text: string): void }): ReactNode {
  return (
    <label className="labelled-field">
      {label}
      <input {...VERBATIM} onChange={(event) => onText?.(event.target.value)} {...input} />
    </label>
  );
}

export function LinesField({ label, ...textarea }: ComponentProps<'textarea'> & { label: string }): ReactNode {
  return (
    <label className="labelled-field">
      {label}
      <textarea {...VERBATIM} rows={3} {...textarea} />
    </label>
  );
}
