import { offer } from '@mortise/agent/documents';
import type { PagePart } from '../code/page-parts.ts';
import type { Page } from '../document/page.ts';
import type { Finding } from './finding.ts';

/** What page code has beside its methods, its loop variables and JavaScript's own names. */
export const PAGE_NAMES: readonly string[] = [
  'state',
  'setState',
  'data',
  'navigate',
  'workflows',
  'setTimeout',
  'setInterval',
];

const BROWSER_NAMES = new Set(
  `arguments window document navigator location self event innerWidth innerHeight scrollTo scrollBy scrollY
  matchMedia getComputedStyle addEventListener removeEventListener requestAnimationFrame cancelAnimationFrame`.split(
    /\s+/,
  ),
);
const BARRED_NAMES = new Set(['fetch', 'alert', 'confirm', 'prompt', 'localStorage', 'sessionStorage']);

/** Names, state and data sources that code uses and the page lacks. */
export function codeFindings(page: Page, parts: PagePart[]): Finding[] {
  const methods = Object.keys(page.methods ?? {});
  const sources = Object.keys(page.dataSource ?? {});
  const state = new Set([
    ...Object.keys(page.state ?? {}),
    ...parts.flatMap(({ uses }) => uses.flatMap((use) => [...use.sets])),
  ]);
  const pageNames = new Set([...PAGE_NAMES, ...methods]);

  return parts.flatMap(({ node, variables, uses }) => {
    const found: Finding[] = [];
    const note = (problem: string, detail: string): number => found.push({ nodeId: node.id, problem, detail });
    for (const use of uses) {
      for (const name of use.names) {
        if (pageNames.has(name) || variables.includes(name)) continue;
        if (BARRED_NAMES.has(name)) note(`${name} does not work in a page.`, 'Use state, a table or a Dialog.');
        else if (state.has(name)) note(`${name} is not defined.`, `Write state.${name}.`);
        else if (!isGlobal(name)) note(`${name} is not defined.`, 'Add the method, or the loop that names it.');
      }
      for (const key of use.state) {
        if (!state.has(key) && !state.has('*'))
          note(`state.${key} is never set.`, offerOrAdd(key, [...state], 'state'));
      }
      for (const key of use.data) {
        if (sources.includes(key) || variables.includes('data')) continue;
        note(`data.${key} is not a data source.`, offerOrAdd(key, sources, 'dataSource'));
      }
    }
    return found;
  });
}

/** A capital stands for one of a browser's many classes. If there is no such class, running the page will tell. */
function isGlobal(name: string): boolean {
  return name in globalThis || BROWSER_NAMES.has(name) || /^[A-Z]/.test(name);
}

function offerOrAdd(name: string, known: string[], field: string): string {
  return known.length > 0 ? offer(name, known) : `Add it to the page's ${field}.`;
}
