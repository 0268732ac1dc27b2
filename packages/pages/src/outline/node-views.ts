import { isRecord, valueAt } from '../document/json.ts';
import { childNodes, isNode, mapChildNodes, subtreeIds } from '../document/nodes.ts';
import { type FieldPath, keyOf, PAGE_GROUPS } from '../document/operations.ts';
import type { Page, PageNode } from '../document/page.ts';
import { printMarkup, printValue } from '../markup/print-markup.ts';
import { abridge } from './abridge.ts';
import { type Excerpt, estimateTokens, joinExcerpts } from './excerpt.ts';
import { withFileHandles, withHandles } from './handles.ts';

/** No node prints in fewer tokens, so a subtree with too many nodes need not be printed to know that it is too long. */
const FEWEST_NODE_TOKENS = 5;

/** Subtrees in full, or nothing if they are over the budget. */
export function showWhole(roots: readonly PageNode[], budget: number): Excerpt | undefined {
  const shown = subtreeIds(roots);
  if (shown.length * FEWEST_NODE_TOKENS > budget) return undefined;
  const text = roots.map((root) => printMarkup(withHandles(root))).join('\n');
  return estimateTokens(text) > budget ? undefined : { text, shown };
}

/** All of a node's own fields, with … in the place of the nodes inside it. */
export function showOwnFields(node: PageNode): Excerpt {
  // Children that are nodes collapse into one mark; a node in a slot keeps its tag, to show where it is.
  const hollow = mapChildNodes(node, ({ componentName, id }) => ({ componentName, id, children: '…' }));
  const holdsOnlyNodes = Array.isArray(node.children) && node.children.length > 0 && node.children.every(isNode);
  return { text: printMarkup(withHandles(holdsOnlyNodes ? { ...hollow, children: '…' } : hollow)), shown: [node.id] };
}

/** A subtree in full if it fits, and otherwise its root in full above an outline of the rest. */
export function showSubtree(node: PageNode, budget: number): Excerpt {
  return showWhole([node], budget) ?? joinExcerpts([showOwnFields(node), showInside(node, budget / 4)]);
}

export function showInside(node: PageNode, budget: number): Excerpt | undefined {
  const children = childNodes(node);
  if (children.length === 0) return undefined;
  return joinExcerpts(['Inside it, abridged; read these by nodeId for their props:', abridge(children, budget)]);
}

/** The fields of the page itself that hold something: its props, theme, state, code and style sheet. */
export function pageFields(page: Page): FieldPath[] {
  const entries = ['props', ...PAGE_GROUPS].flatMap((field) => {
    const group = page[field];
    return Object.keys(isRecord(group) ? group : {}).map((entry): FieldPath => [field, entry]);
  });
  return page.css ? [...entries, ['css']] : entries;
}

export function showField(node: PageNode, path: FieldPath): Excerpt {
  const value = valueAt(node, path);
  const printed =
    value === undefined ? 'not set' : withFileHandles(printValue(path[0] === 'state' ? withHandles(value) : value));
  return { text: `${path.join('.')}: ${printed}`, shown: [keyOf(node.id, path)] };
}
