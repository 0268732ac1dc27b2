import { findNodeAtLocation, parseTree, type Node as Syntax } from 'jsonc-parser';
import { isRecord, toList, valueAt } from '../document/json.ts';
import { limits } from '../document/limits.ts';
import { heightOf, isNode, subtreeIds } from '../document/nodes.ts';
import type { Page } from '../document/page.ts';
import { kindOf, parseJson } from './parse-json.ts';

interface ParsedFile {
  /** As yet without ids. */
  page: Page;
  syntax: Syntax;
  /** If the file is a project, the components that it declares. */
  declared?: string[];
}

/** The page in a file, and the syntax that it came from. `json` has no byte-order mark. */
export function parseFile(json: string): ParsedFile {
  const value = parseJson(json);
  const pages =
    isRecord(value) && !isNode(value) && Array.isArray(value.componentsTree) ? value.componentsTree : undefined;
  // A project's tree may hold blocks and components beside its pages.
  const index = Math.max(0, pages?.findIndex((item) => isNode(item) && item.componentName === 'Page') ?? 0);
  const page: unknown = pages ? pages[index] : value;
  if (!isNode(page)) {
    throw new Error(
      `It is ${pages ? 'a project with no page in it' : kindOf(value)}, not a page. A page has a "componentName" and "children".`,
    );
  }
  if (subtreeIds([page]).length > limits.nodes || heightOf(page) > limits.depth + 1) {
    throw new Error(`The page has more than ${limits.nodes} nodes, or nests them more than ${limits.depth} deep.`);
  }
  const syntax = findNodeAtLocation(parseTree(json) as Syntax, pages ? ['componentsTree', index] : []) as Syntax;
  const components = toList(valueAt(value, ['componentsMap'])).filter(isNode);
  return { page, syntax, declared: pages && components.map(({ componentName }) => componentName) };
}
