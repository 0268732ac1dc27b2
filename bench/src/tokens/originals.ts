import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

/** A component of an OpenUI benchmark's tree. Props that hold other components are typed where they are read. */
export interface Original {
  component: string;
  // biome-ignore lint/suspicious/noExplicitAny: each component has its own props, in a corpus that does not change.
  props: Record<string, any>;
}

export interface OriginalUi {
  name: string;
  /** In OpenUI Lang. */
  source: string;
  tree: Original;
}

export function readOriginals(corpus: string): OriginalUi[] {
  const folder = path.join(corpus, 'pages/openui-bench');
  const read = (file: string): string => readFileSync(path.join(folder, file), 'utf8');
  return readdirSync(folder)
    .filter((file) => file.endsWith('.oui'))
    .map((file) => path.basename(file, '.oui'))
    .map((name) => ({ name, source: read(`${name}.oui`), tree: JSON.parse(read(`${name}.c1.json`)).component }));
}

/** The props whose values a person reads. The others are layout, looks, and identifiers for code. */
const SHOWN = new Set(
  `text textMarkdown title subtitle description label placeholder trigger tags rows
   labels category values xLabel yLabel src alt details`.split(/\s+/),
);

/** Every string and figure that a UI shows, in order. Markdown gives one string for each line, without its marks. */
export function contentOf(value: unknown, key = ''): (string | number)[] {
  if (Array.isArray(value)) return value.flatMap((item) => contentOf(item, key));
  if (typeof value === 'object' && value !== null) {
    return Object.entries(value).flatMap(([name, item]) =>
      name === 'rows' && !Array.isArray(item) ? [] : contentOf(item, name),
    );
  }
  if (typeof value === 'number') return SHOWN.has(key) || key === 'value' ? [value] : [];
  if (typeof value !== 'string' || !SHOWN.has(key)) return [];
  return key === 'textMarkdown' ? markdownLines(value) : [value];
}

export function markdownLines(markdown: string): string[] {
  return markdown.split(/\n+/).map((line) => line.replace(/^- |\*\*/g, ''));
}
