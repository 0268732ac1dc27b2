import { clip } from '../document/node-text.ts';
import { childNodes, subtreeIds } from '../document/nodes.ts';
import type { FieldPath } from '../document/operations.ts';
import type { Page } from '../document/page.ts';
import { printAttribute } from '../markup/print-markup.ts';
import { abridge } from './abridge.ts';
import { type Excerpt, estimateTokens, joinExcerpts } from './excerpt.ts';
import { pageFields, showField, showWhole } from './node-views.ts';

/** In tokens. */
export const budgets = {
  /** A page up to this size is shown whole. */
  smallPage: 500,
  /** Between these, an outline may take a twelfth of the page's JSON. */
  leastOutline: 300,
  mostOutline: 1_300,
  /** Anything that was asked for by id. */
  subtree: 8_000,
  /** What a search found, what others changed, the selection, or the nodes that an edit added. */
  list: 1_200,
};

const JSON_CHARACTERS_PER_TOKEN = 3.6;

/** The whole page, its state and code included, or nothing if it is over the budget. */
export function showWholePage(page: Page, budget: number): Excerpt | undefined {
  const nodes = showWhole(childNodes(page), budget);
  const whole =
    nodes && joinExcerpts([inPageTags(page, nodes), ...pageFields(page).map((path) => showField(page, path))]);
  return whole && estimateTokens(whole.text) <= budget ? { ...whole, shown: [...whole.shown, page.id] } : undefined;
}

/** The ids, components and visible text of a page that is too large to show whole. */
export function showOutline(page: Page): Excerpt {
  const share = JSON.stringify(page).length / JSON_CHARACTERS_PER_TOKEN / 12;
  const nodes = abridge(childNodes(page), Math.min(Math.max(share, budgets.leastOutline), budgets.mostOutline));
  const omitted = nodes.omitted > 0 ? ` and ${nodes.omitted} of ${subtreeIds([page]).length - 1} nodes` : '';
  const theme = pageFields(page).filter(([field]) => field === 'theme');
  return joinExcerpts([
    `Abridged: most props${omitted} are left out. Read more by nodeId or find.`,
    inPageTags(page, nodes),
    ...theme.map((path) => showField(page, path)),
    nameFields(pageFields(page).filter(([field]) => field !== 'theme' && field !== 'props')),
  ]);
}

function inPageTags(page: Page, nodes: Excerpt): Excerpt {
  return joinExcerpts([`<${page.componentName} ${printAttribute('id', page.id)}>`, nodes, `</${page.componentName}>`]);
}

function nameFields(paths: FieldPath[]): string {
  const groups = new Map<string, string[]>();
  for (const [field, entry] of paths) {
    if (!groups.has(field)) groups.set(field, []);
    if (entry) groups.get(field)?.push(entry);
  }
  const names = Array.from(groups, ([field, entries]) =>
    field === 'state' || field === 'methods' ? `${field} (${clip(entries.join(' '), 60)})` : field,
  );
  return names.length > 0 ? `The page's own node has: ${names.join(', ')}.` : '';
}
