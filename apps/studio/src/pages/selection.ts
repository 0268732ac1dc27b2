import type { PageNode, WorkingCopy } from '@mortise/pages';

/** The selection may name a draft, a node that has since been removed, or whatever page code made up. */
export function selectedNodes(copy: WorkingCopy, selection: string[]): PageNode[] {
  return [...new Set(selection)].flatMap((id) => copy.node(id) ?? []);
}
