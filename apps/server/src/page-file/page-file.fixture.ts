import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { scratchFolder } from '../../../../test/mortise-process.ts';

const text = (id, words) => ({ componentName: 'Text', id, props: {}, children: words });

/** A file with two nodes, `title` and `note`. */
export function pageFile() {
  const file = path.join(scratchFolder(), 'page.json');
  const page = { componentName: 'Page', id: 'page', children: [text('title', 'Old title'), text('note', 'Old note')] };
  writeFileSync(file, `${JSON.stringify(page, null, 2)}\n`);
  return {
    file,
    texts: () => JSON.parse(readFileSync(file, 'utf8')).children.map(({ children }) => String(children)),
    editByHand: (from, to) => writeFileSync(file, readFileSync(file, 'utf8').replace(from, to)),
  };
}

export const setText = (id, words) => ({ op: 'set', id, text: words });
