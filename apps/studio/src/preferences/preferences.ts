import { useSyncExternalStore } from 'react';
import { chinese } from '../text/chinese.ts';
import { english, type StudioText } from '../text/english.ts';

export interface Preferences {
  theme: 'system' | 'light' | 'dark';
  language: 'en' | 'zh';
}

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const listeners = new Set<() => void>();
const notify = (): void => {
  for (const listener of listeners) listener();
};
systemIsDark.addEventListener('change', notify);
addEventListener('storage', notify);

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function setPreference<Name extends keyof Preferences>(name: Name, value: Preferences[Name]): void {
  localStorage.setItem(`mortise.${name}`, value);
  notify();
}

function readTheme(): Preferences['theme'] {
  const theme = localStorage.getItem('mortise.theme');
  return theme === 'light' || theme === 'dark' ? theme : 'system';
}

function readLanguage(): Preferences['language'] {
  return (localStorage.getItem('mortise.language') ?? navigator.language).startsWith('zh') ? 'zh' : 'en';
}

/** For code outside React. */
export function currentText(): StudioText {
  return readLanguage() === 'zh' ? chinese : english;
}

export function useText(): StudioText {
  return useSyncExternalStore(subscribe, currentText);
}

export function usePreferences(): Preferences & { colorScheme: 'light' | 'dark' } {
  const theme = useSyncExternalStore(subscribe, readTheme);
  const language = useSyncExternalStore(subscribe, readLanguage);
  const systemScheme = useSyncExternalStore(subscribe, () => (systemIsDark.matches ? 'dark' : 'light'));
  return { theme, language, colorScheme: theme === 'system' ? systemScheme : theme };
}
