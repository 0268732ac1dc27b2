import { createContext } from 'react';

export type Language = 'en' | 'zh';
export type FormValues = Record<string, string | number | boolean | null>;

/** What a material may know of the page it is on and the app around it. */
export interface Host {
  language: Language;
  onSubmit?: (values: FormValues) => void;
}

export const HostContext = createContext<Host>({ language: 'en' });
