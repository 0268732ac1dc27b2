import type { Catalog } from '../catalog/catalog.ts';
import { findMaterial } from '../catalog/lookup.ts';
import type { Page } from '../document/page.ts';
import { type PagePart, readParts } from './page-parts.ts';

/** The workflows that a node starts, by its `workflow` prop or by `workflows.run`. `undefined` is a computed name. */
export function workflowsCalledBy({ node, uses }: PagePart, catalog: Catalog): (string | undefined)[] {
  const prop = findMaterial(catalog, node.componentName)?.props?.workflow && node.props?.workflow;
  const ofCode = uses.flatMap((use) => [...use.workflows]);
  return prop ? [typeof prop === 'string' ? prop : undefined, ...ofCode] : ofCode;
}

/** All that a page may start. Only names that are written out count: code could compute any. */
export function workflowsOf(page: Page, catalog: Catalog): string[] {
  const names = readParts(page).flatMap((part) => workflowsCalledBy(part, catalog));
  return [...new Set(names.filter((name) => name !== undefined))];
}
