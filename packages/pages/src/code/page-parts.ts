import { childNodes } from '../document/nodes.ts';
import type { Page, PageNode } from '../document/page.ts';
import { codeIn, valuesIn } from './code-in.ts';
import { type CodeUse, readCodeUse } from './code-use.ts';
import { expandBind } from './two-way.ts';

/** One node as its code sees it. The page's own part has its state, methods, hooks and data sources too. */
export interface PagePart {
  node: PageNode;
  parent?: PagePart;
  /** The loop variables in reach. */
  variables: readonly string[];
  uses: CodeUse[];
  /** Every string written in its fields or its code. */
  strings: string[];
}

export function loopNames({ loop, loopArgs }: Pick<PageNode, 'loop' | 'loopArgs'>): string[] {
  return loop === undefined || loop === null ? [] : [loopArgs?.[0] || 'item', loopArgs?.[1] || 'index'];
}

/** The page first, and each node after its parent. */
export function readParts(page: Page): PagePart[] {
  const parts = [readPart(page, undefined, [page.state, page.methods, page.lifeCycles, page.dataSource])];
  for (const part of parts) for (const child of childNodes(part.node)) parts.push(readPart(child, part, []));
  return parts;
}

function readPart(node: PageNode, parent: PagePart | undefined, more: unknown[]): PagePart {
  const fields = [expandBind(node.props ?? {}), node.children, node.condition, node.loop, more];
  const uses = codeIn(fields).map(readCodeUse);
  const written = [...valuesIn(fields)].filter((value) => typeof value === 'string');
  return {
    node,
    parent,
    variables: [...(parent?.variables ?? []), ...loopNames(node)],
    uses,
    strings: [...written, ...uses.flatMap((use) => [...use.strings])],
  };
}
