import type { Catalog } from '../catalog/catalog.ts';
import { bareMaterial, HTML_TAGS } from '../catalog/html-tags.ts';
import { findMaterial } from '../catalog/lookup.ts';
import { TINY_ENGINE_GUIDANCE } from '../catalog/tiny-engine-rules.ts';
import { CHILDREN, nodesIn, walkNodes } from '../document/nodes.ts';
import type { Page } from '../document/page.ts';

const GUIDANCE = `Write a component the way that the page already uses it, \
with its text in the same prop; read an example first if you have not seen one in full.`;

const PLATFORM =
  'This page belongs to another low-code platform. Code reaches it only through this: {this.state.total}.';

/** For another platform's page whose materials we lack: the components that it is known to use, and plain HTML. */
export function foreignCatalog(page: Page, declared?: readonly string[]): Catalog {
  const isTinyEngine = !declared && [...walkNodes(page)].some(({ componentName }) => /^Tiny[A-Z]/.test(componentName));
  const guidance = `${isTinyEngine ? TINY_ENGINE_GUIDANCE : PLATFORM} ${GUIDANCE}`;
  const catalog = { materials: HTML_TAGS.map(bareMaterial), guidance, isForeign: true, isTinyEngine };
  return fitCatalog(catalog, page, isTinyEngine ? ['Text'] : declared);
}

/** Both platforms give a page a `fileName`, and ours have none. */
export function isForeignPage(page: Page): boolean {
  return page.fileName !== undefined;
}

/**
 * A catalog with what a page shows that it lacks: components that it does not list, and children in one that it
 * lists as taking none. Answers the same catalog if there is nothing to add.
 */
export function fitCatalog(catalog: Catalog, page: Page, declared: readonly string[] = []): Catalog {
  const nodes = [...walkNodes(page)].slice(1);
  const names = new Set([...nodes.map(({ componentName }) => componentName), ...declared]);
  const unlisted = [...names].filter((name) => !findMaterial(catalog, name)).sort();
  const parents = nodes.filter(({ children }) => nodesIn(CHILDREN, children).length > 0);
  const holders = new Set(
    parents.map(({ componentName }) => findMaterial(catalog, componentName)).filter((one) => one?.children === 'none'),
  );
  if (unlisted.length + holders.size === 0) return catalog;
  const listed = catalog.materials.map((one) => (holders.has(one) ? { ...one, children: 'any' as const } : one));
  return { ...catalog, materials: [...unlisted.map(bareMaterial), ...listed] };
}
