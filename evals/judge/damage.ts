import { isDeepStrictEqual } from 'node:util';
import { childNodes, isNode, type Page, type PageNode, walkNodes } from '@mortise/pages';
import type { Contents } from '../harness/api.ts';

/** What a task lets the agent change. */
export interface Allowance {
  /** The ids of nodes that may be changed, moved, replaced or removed, with all that is in them. */
  nodes?: string[];
  /** New nodes, and the page code, styles and new tables that they may need. */
  add?: boolean;
  /** The theme, the stylesheet, and any node's looks. */
  restyle?: boolean;
  /** By name, those that may be changed. A table's rows and fields must stay, whatever is added. */
  tables?: string[];
  /** By name, those that may be made or changed. */
  workflows?: string[];
}

const LOOKS = ['theme', 'css', 'style', 'className'];
const PAGE_CODE = ['state', 'methods', 'lifeCycles', 'dataSource'];

/** Every difference that the allowance does not cover. */
export function findDamage(before: Contents, after: Contents, may: Allowance = {}): string[] {
  const changed = (part: keyof Contents): string[] =>
    Object.keys({ ...before[part], ...after[part] }).filter(
      (key) => !isDeepStrictEqual(before[part][key], after[part][key]),
    );
  return [
    ...changed('pages').flatMap((id) => {
      const [old, now] = [before.pages[id], after.pages[id]];
      return old && now ? damageToPage(old, now, may) : [`A page was ${old ? 'deleted' : 'added'}.`];
    }),
    ...changed('tables')
      .filter((name) => before.tables[name] || !may.add)
      .filter((name) => !(may.tables?.includes(name) && holds(after.tables[name], before.tables[name])))
      .map((name) => `The table ${name} changed.`),
    ...changed('workflows')
      .filter((name) => !may.workflows?.includes(name))
      .map((name) => `The workflow ${name} changed.`),
  ];
}

/** Whether `whole` still has all that `part` had. */
function holds(whole: unknown, part: unknown): boolean {
  if (typeof part !== 'object' || part === null) return part === undefined || whole === part;
  if (Array.isArray(part)) return Array.isArray(whole) && part.every((old) => whole.some((item) => holds(item, old)));
  return Object.entries(part).every(([key, value]) => holds(Object(whole)[key], value));
}

function damageToPage(before: Page, after: Page, may: Allowance): string[] {
  const [oldNodes, newNodes] = [nodesById(before), nodesById(after)];
  const free = new Set(may.nodes?.flatMap((id) => [...nodesById(oldNodes.get(id)).keys()]));
  const kept = [...oldNodes.values()].filter(({ id }) => !free.has(id));
  const ignored = may.restyle ? LOOKS : [];

  const damage = kept.flatMap((old) => {
    const now = newNodes.get(old.id);
    if (!now) return `${old.componentName} ${old.id} was removed.`;
    const fields = old === before && may.add ? [...PAGE_CODE, ...LOOKS] : ignored;
    return isDeepStrictEqual(ownFields(old, fields), ownFields(now, fields))
      ? []
      : `${old.componentName} ${old.id} was changed.`;
  });
  const keptIds = new Set(kept.map(({ id }) => id).filter((id) => newNodes.has(id)));
  if (shapeOf(before, keptIds) !== shapeOf(after, keptIds)) damage.push('Other nodes were moved.');

  const added = [...newNodes.keys()].filter((id) => !oldNodes.has(id));
  const replaced = [...free].filter((id) => !newNodes.has(id));
  if (!may.add && added.length > replaced.length) damage.push('Nodes were added.');
  if (!may.add) return damage;
  // A new page may choose its look, and any page may gain code. What a page already had must stay.
  const lost = [...PAGE_CODE, 'theme'].filter((field) => !holds(after[field], before[field]));
  const isRestyled = oldNodes.size > 1 && !isDeepStrictEqual(before.theme, after.theme);
  if (isRestyled) lost.push('theme');
  if (!(after.css ?? '').includes(before.css ?? '')) lost.push('css');
  return [...damage, ...[...new Set(lost)].map((field) => `The page's ${field} was changed.`)];
}

function nodesById(root: PageNode | undefined): Map<string, PageNode> {
  return new Map(Array.from(root ? walkNodes(root) : [], (node) => [node.id, node]));
}

/** A node without the nodes in it, and with no difference between an empty field and an absent one. */
function ownFields(node: PageNode, ignored: string[]): unknown {
  const strip = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (value !== node && isNode(value)) return undefined;
    const entries = Object.entries(value)
      .map(([key, item]) => [key, ignored.includes(key) ? undefined : strip(item)])
      .filter(([, item]) => item !== undefined);
    if (entries.length === 0) return undefined;
    return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
  };
  return strip(node);
}

/** The order and nesting of some nodes, whatever lies between or around them. */
function shapeOf(node: PageNode, ids: Set<string>): string {
  const inside = childNodes(node)
    .map((child) => shapeOf(child, ids))
    .join('');
  return ids.has(node.id) ? `${node.id}(${inside})` : inside;
}
