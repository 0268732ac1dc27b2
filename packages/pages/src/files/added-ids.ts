import { isRecord, toList } from '../document/json.ts';
import { childNodes, walkNodes } from '../document/nodes.ts';
import type { Page, PageNode } from '../document/page.ts';

/** TinyEngine's name for a node that only groups others. Its files sometimes give such a node no name. */
const GROUP = 'Template';

/** What we added to a file's nodes in order to address them, and must leave out when we write it. */
export interface Additions {
  /** By the id that a node has for us: the fields that it has in the file. */
  originals: Map<string, { id: unknown; componentName?: undefined }>;
  /** How many ids have been made up, over every read of the file. */
  count: number;
}

/**
 * Gives each node of a freshly parsed page a unique id, in place. A node that had an added id in the
 * `earlier` reading keeps it, so that an edit written before the file changed still finds that node.
 */
export function addIds(page: Page, earlier?: { page: Page; additions: Additions }): Additions {
  const unnamed = nameGroups(page);
  const additions: Additions = { originals: new Map(), count: earlier?.additions.count ?? 0 };
  const earlierNodes = new Map(earlier ? Array.from(walkNodes(earlier.page), (node) => [node.id, node]) : []);
  const wasAdded = (node: PageNode): boolean => earlier?.additions.originals.has(node.id) ?? false;
  const taken = new Set<string>();
  const lacking = new Set<PageNode>();
  for (const node of walkNodes(page)) {
    if (typeof node.id === 'string' && /^\P{Cc}+$/u.test(node.id) && !taken.has(node.id)) taken.add(node.id);
    else lacking.add(node);
  }

  function assign(node: PageNode, wanted: string | undefined): void {
    let id = wanted;
    while (id === undefined || taken.has(id) || (id !== wanted && earlierNodes.has(id))) id = `n${++additions.count}`;
    taken.add(id);
    additions.originals.set(id, { id: node.id });
    node.id = id;
  }

  if (lacking.has(page)) assign(page, earlier && wasAdded(earlier.page) ? earlier.page.id : 'page');
  for (const parent of walkNodes(page)) {
    const children = childNodes(parent).filter((child) => lacking.has(child));
    const before = children.length > 0 ? earlierNodes.get(parent.id) : undefined;
    const pairs = pairUp(children, before ? childNodes(before).filter(wasAdded) : []);
    for (const child of children) assign(child, pairs.get(child)?.id);
  }
  for (const { id } of unnamed) {
    additions.originals.set(id, { id, ...additions.originals.get(id), componentName: undefined });
  }
  // An undo can bring back a node that is no longer in the file.
  for (const [id, original] of earlier?.additions.originals ?? []) {
    if (!taken.has(id)) additions.originals.set(id, original);
  }
  return additions;
}

function nameGroups(page: Page): PageNode[] {
  const named: PageNode[] = [];
  for (const node of walkNodes(page)) {
    for (const child of toList(node.children)) {
      if (!isRecord(child) || child.componentName !== undefined || !Array.isArray(child.children)) continue;
      named.push(Object.assign(child, { componentName: GROUP }) as PageNode);
    }
  }
  return named;
}

/** Which of some siblings is which: first those that are unchanged, then those of a component whose number is the same. */
function pairUp(now: PageNode[], before: PageNode[]): Map<PageNode, PageNode> {
  const pairs = new Map<PageNode, PageNode>();
  const paired = new Set<PageNode>();
  const content = (node: PageNode): string =>
    JSON.stringify(node, (key, value) => (key === 'id' ? undefined : isRecord(value) ? sortKeys(value) : value));
  for (const keyOf of before.length > 0 ? [content, (node: PageNode): string => node.componentName] : []) {
    const candidates = group(
      before.filter((node) => !paired.has(node)),
      keyOf,
    );
    for (const [key, nodes] of group(
      now.filter((node) => !pairs.has(node)),
      keyOf,
    )) {
      const others = candidates.get(key) ?? [];
      if (keyOf !== content && others.length !== nodes.length) continue;
      for (const [index, node] of nodes.entries()) {
        const other = others[index];
        if (!other) break;
        pairs.set(node, other);
        paired.add(other);
      }
    }
  }
  return pairs;
}

function sortKeys(record: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1)));
}

function group(nodes: PageNode[], keyOf: (node: PageNode) => string): Map<string, PageNode[]> {
  const groups = new Map<string, PageNode[]>();
  for (const node of nodes) {
    const key = keyOf(node);
    if (!groups.get(key)?.push(node)) groups.set(key, [node]);
  }
  return groups;
}
