import type { LanguageRegistration } from '@shikijs/primitive';

type Grammar = () => Promise<{ default: LanguageRegistration[] }>;

/** Each grammar is a chunk of its own, fetched when a block first names it. */
export const GRAMMARS = {
  c: () => import('@shikijs/langs/c'),
  csharp: () => import('@shikijs/langs/csharp'),
  css: () => import('@shikijs/langs/css'),
  diff: () => import('@shikijs/langs/diff'),
  docker: () => import('@shikijs/langs/docker'),
  go: () => import('@shikijs/langs/go'),
  html: () => import('@shikijs/langs/html'),
  java: () => import('@shikijs/langs/java'),
  json: () => import('@shikijs/langs/json'),
  kotlin: () => import('@shikijs/langs/kotlin'),
  markdown: () => import('@shikijs/langs/markdown'),
  php: () => import('@shikijs/langs/php'),
  python: () => import('@shikijs/langs/python'),
  rust: () => import('@shikijs/langs/rust'),
  shellscript: () => import('@shikijs/langs/shellscript'),
  sql: () => import('@shikijs/langs/sql'),
  swift: () => import('@shikijs/langs/swift'),
  toml: () => import('@shikijs/langs/toml'),
  tsx: () => import('@shikijs/langs/tsx'),
  typescript: () => import('@shikijs/langs/typescript'),
  xml: () => import('@shikijs/langs/xml'),
  yaml: () => import('@shikijs/langs/yaml'),
} satisfies Record<string, Grammar>;

export type Language = keyof typeof GRAMMARS;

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

export function languageNamed(name: string): Language | undefined {
  const wanted = name.toLowerCase();
  const languages = Object.keys(GRAMMARS) as Language[];
  return languages.find((language) => language === wanted || ALIASES[language]?.split(' ').includes(wanted));
}
