import { isRecord, type Path, sameJson, toList, valueAt, withValueAt } from '../document/json.ts';
import { nameNode } from '../document/node-text.ts';
import { childNodes, mapChildNodes, nodesIn, walkNodes } from '../document/nodes.ts';
import { PAGE_GROUPS } from '../document/operations.ts';
import type { Page, PageNode } from '../document/page.ts';
import { type Hazard, hazardsIn, isActiveComponent } from './hazards.ts';

export interface Screening {
  /** The page without what was found. It shares every other node with the page that was screened. */
  page: Page;
  /** One line for each piece, such as `Button "Save" onClick: an event handler, …`. */
  found: string[];
}

const GROUPS: readonly string[] = ['props', ...PAGE_GROUPS];
/** Takes the place of a new node that cannot be drawn safely. */
const BLANK = 'div';

/**
 * Finds the code that `after` has and `before` did not have in the same place, and takes it out. A plain path into
 * the state does not count. Raw HTML, script addresses and addresses on other hosts do.
 */
export function screenCode(before: Page, after: Page): Screening {
  const earlier = new Map(Array.from(walkNodes(before), (node) => [node.id, node]));
  const found: string[] = [];

  function screen(node: PageNode): PageNode {
    const namesake = earlier.get(node.id);
    if (namesake === node) return node;
    const old = namesake?.componentName === node.componentName ? namesake : undefined;
    if (isActiveComponent(node.componentName) && !(old && node.id === before.id)) {
      if (sameJson(old, node)) return node;
      found.push(`${nameNode(node)}: a tag that runs`);
      return old ?? { componentName: BLANK, id: node.id };
    }

    const spared = new Set([...childNodes(node), ...(old ? childNodes(old) : [])]);
    let result = node;
    for (const path of entriesOf(node)) {
      const [value, was] = [valueAt(node, path), valueAt(old, path)];
      if (value === was) continue;
      const known = new Set(hazardsIn(was, path, spared).map(({ key }) => key));
      const newIn = (part: unknown): Hazard[] => hazardsIn(part, path, spared).filter(({ key }) => !known.has(key));
      const hazards = newIn(value);
      if (hazards.length === 0) continue;
      for (const { description } of hazards) found.push(`${nameNode(node)} ${description}`);
      // Nodes of the old value may be elsewhere by now, so it does not come back if it held any.
      const fallback = nodesIn(path, was).length === 0 ? was : undefined;
      const safe = path[0] === 'children' ? toList(value).filter((child) => newIn(child).length === 0) : fallback;
      result = withValueAt(result, path, safe);
    }
    return mapChildNodes(result, screen);
  }

  const page = screen(after) as Page;
  return { page: found.length > 0 ? page : after, found };
}

/** A node's fields, with those that are edited entry by entry split into their entries. */
function entriesOf(node: PageNode): Path[] {
  return Object.entries(node).flatMap(([field, value]): Path[] =>
    GROUPS.includes(field) && isRecord(value) ? Object.keys(value).map((key) => [field, key]) : [[field]],
  );
}
