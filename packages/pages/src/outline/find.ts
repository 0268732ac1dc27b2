import { valueAt } from '../document/json.ts';
import { nameNode, plainText } from '../document/node-text.ts';
import { childNodes, isNode, walkNodes } from '../document/nodes.ts';
import type { Page, PageNode } from '../document/page.ts';
import { type Excerpt, joinExcerpts, showWithin } from './excerpt.ts';
import { withFileHandles } from './handles.ts';
import { pageFields, showField, showOwnFields, showWhole } from './node-views.ts';
import { budgets } from './outline.ts';

/** A match this small is shown with the nodes inside it: a form item with its input, say. */
const SMALL_MATCH = 150;

/** The nodes under `within`, and the page's own fields, that hold some text. Exact matches come first. */
export function showMatches(page: Page, within: PageNode, query: string): Excerpt {
  const wanted = plainText(query).toLowerCase();
  const score = (value: unknown): number => {
    if (typeof value === 'string') {
      const text = plainText(withFileHandles(value)).toLowerCase();
      return text === wanted ? 2 : Number(text.includes(wanted));
    }
    if (typeof value === 'number') return score(String(value));
    if (typeof value !== 'object' || value === null || isNode(value)) return 0;
    return Object.values(value).reduce((best: number, item) => Math.max(best, score(item)), 0);
  };

  const matches: { score: number; show(): Excerpt }[] = [];
  for (const parent of walkNodes(within)) {
    for (const node of childNodes(parent)) {
      const show = (): Excerpt =>
        joinExcerpts([`In ${parent.id} (${nameNode(parent)}):`, showWhole([node], SMALL_MATCH) ?? showOwnFields(node)]);
      matches.push({
        score: score([node.id, node.componentName, node.props, node.children, node.loop, node.condition]),
        show,
      });
    }
  }
  for (const path of within === page ? pageFields(page) : []) {
    matches.push({ score: Math.min(1, score([path[1], valueAt(page, path)])), show: () => showField(page, path) });
  }

  const found = matches.filter((match) => match.score > 0).sort((a, b) => b.score - a.score);
  const excerpts = showWithin(budgets.list, found, (match) => match.show());
  const more = found.length - excerpts.length;
  return joinExcerpts([
    found.length === 0 && `Nothing holds ${JSON.stringify(query)}. Try a shorter part of the text.`,
    ...excerpts,
    more > 0 && `${more} more match. Narrow the search with longer text or a nodeId.`,
  ]);
}
