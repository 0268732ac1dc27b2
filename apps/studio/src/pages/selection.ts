import { type PageNode, walkNodes } from '@mortise/pages';
import type { PageState } from './page-state.ts';

/** The selection may name a draft, a node that has since been removed, or whatever page code made up. */
export function selectedNodes({ page, selection }: Pick<PageState, 'page' | 'selection'>): PageNode[] {
  if (selection.length === 0) return [];
  const ids = new Set(selection);
  return [...walkNodes(page)].filter((node) => ids.has(node.id));
}
