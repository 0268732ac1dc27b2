import type { Language } from './languages.ts';

/** Other names, and near relatives: a grammar takes long to compile, so JavaScript shares one, and C++ uses C's. */
const ALIASES: Partial<Record<Language, string>> = {
  c: 'h cpp c++',
  csharp: 'cs c#',
  css: 'scss less',
  docker: 'dockerfile',
  go: 'golang',
  html: 'vue svelte',
  json: 'jsonc json5 jsonl',
  kotlin: 'kt',
  markdown: 'md',
  python: 'py',
  rust: 'rs',
  shellscript: 'sh bash zsh shell',
  tsx: 'js jsx mjs cjs javascript',
  typescript: 'ts ets arkts',
  xml: 'svg',
  yaml: 'yml',
};

/** The usual name for a code block's language. There may be no grammar for it. */
export function usualName(name: string): string {
  const wanted = name.toLowerCase();
  return Object.entries(ALIASES).find(([, others]) => others.split(' ').includes(wanted))?.[0] ?? wanted;
}
