import { childNodes } from '../document/nodes.ts';
import type { Page, PageNode } from '../document/page.ts';
import type { Catalog } from './catalog.ts';
import { findMaterial } from './lookup.ts';

export function hasAncestryRules({ materials }: Catalog): boolean {
  return materials.some((material) => material.requiredAncestors ?? material.forbiddenDescendants);
}

/** One fault for each node that breaks a rule which reaches past its parent. Slots count as inside. */
export function ancestryFaults(page: Page, catalog: Catalog): string[] {
  function faultsIn(node: PageNode, above: readonly string[]): string[] {
    const name = node.componentName;
    const required = findMaterial(catalog, name)?.requiredAncestors;
    const isAstray = required && !required.some((outer) => above.includes(outer));
    const barring = above.filter((outer) => findMaterial(catalog, outer)?.forbiddenDescendants?.includes(name));
    const within = above.includes(name) ? above : [...above, name];
    return [
      ...(isAstray ? [`${name} must be somewhere inside ${required.join(' or ')}.`] : []),
      ...barring.map((outer) => `${name} cannot be anywhere inside ${outer}.`),
      ...childNodes(node).flatMap((child) => faultsIn(child, within)),
    ];
  }
  return faultsIn(page, []);
}
