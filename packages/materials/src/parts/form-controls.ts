import { createContext } from 'react';
import type { Phrases } from './phrases.ts';

export type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;
export type FormValues = Record<string, string | number | boolean | null>;

/** How the app around the page hears of a valid submission. */
export const SubmitListenerContext = createContext<((values: FormValues) => void) | undefined>(undefined);

/** How often the form around a field has been submitted. The field starts afresh when this changes. */
export const SubmissionsContext = createContext(0);

export function readControl(control: Control): FormValues[string] {
  if (!(control instanceof HTMLInputElement)) return control.value;
  if (control.type === 'checkbox') return control.checked;
  if (control.type === 'number') return control.value === '' ? null : control.valueAsNumber;
  return control.value;
}

export function readForm(form: HTMLFormElement): FormValues {
  const controls = form.querySelectorAll<Control>('[name]:not([type=radio]), [type=radio]:checked');
  return Object.fromEntries(Array.from(controls, (control) => [control.name, readControl(control)]));
}

/** The browser finds the fault, but would word it in its own language and not the page's. */
export function describeFault(control: Control, phrases: Phrases): string | undefined {
  const { validity, type } = control;
  if (validity.valid) return undefined;
  if (validity.badInput) return phrases.invalid;
  if (validity.valueMissing) return phrases.required;
  if (validity.rangeUnderflow) return phrases.atLeast(control.getAttribute('min') ?? '');
  if (validity.rangeOverflow) return phrases.atMost(control.getAttribute('max') ?? '');
  return type === 'email' || type === 'url' || type === 'tel' ? phrases[type] : phrases.invalid;
}
