import { createContext } from 'react';
import type { Phrases } from './phrases.ts';

export type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;
export type FormValues = Record<string, string | string[] | number | boolean | null>;

/** How the app around the page hears of a valid submission. */
export const SubmitListenerContext = createContext<((values: FormValues) => void) | undefined>(undefined);

/** What a field knows of the form around it. */
export interface FormState {
  /** How often the form has been submitted or reset. A field starts afresh when this changes. */
  round: number;
  /** What the server held against the last submission, by field name. */
  refused: ReadonlyMap<string, string>;
}

export const FormStateContext = createContext<FormState>({ round: 0, refused: new Map() });

/** A Field node calls this while it is drawn, and the result when it no longer is. */
export const EnlistFieldContext = createContext<(() => () => void) | undefined>(undefined);

export function readControl(control: Control): FormValues[string] {
  if (!(control instanceof HTMLInputElement)) return control.value;
  const group = control.closest('[data-type=multiselect]');
  if (group) return Array.from(group.querySelectorAll<HTMLInputElement>(':checked'), ({ value }) => value);
  if (control.type === 'checkbox') return control.checked;
  if (control.type === 'number' || control.type === 'range') return control.value === '' ? null : control.valueAsNumber;
  return control.value;
}

export function readForm(form: HTMLFormElement): FormValues {
  const controls = form.querySelectorAll<Control>('[name]:not([type=radio]), [type=radio]:checked');
  const own = Array.from(controls).filter((control) => control.form === form);
  return Object.fromEntries(own.map((control) => [control.name, readControl(control)]));
}

/** The browser finds the fault, but would word it in its own language and not the page's. */
export function describeFault(control: Control, phrases: Phrases): string | undefined {
  const { validity, type } = control;
  if (validity.valid) return undefined;
  if (validity.badInput) return phrases.invalid;
  if (validity.valueMissing) return phrases.required;
  if (validity.customError) return control.validationMessage;
  if (validity.rangeUnderflow) return phrases.atLeast(control.getAttribute('min') ?? '');
  if (validity.rangeOverflow) return phrases.atMost(control.getAttribute('max') ?? '');
  return type === 'email' || type === 'url' || type === 'tel' ? phrases[type] : phrases.invalid;
}
