import { rewriteJson } from '@mortise/agent/documents';
import type { Node as Syntax } from 'jsonc-parser';
import type { Catalog } from '../catalog/catalog.ts';
import { findMaterial } from '../catalog/lookup.ts';
import { valueAt } from '../document/json.ts';
import { limits } from '../document/limits.ts';
import { isNode, walkNodes } from '../document/nodes.ts';
import { emptyPage, type Page, type PageNode } from '../document/page.ts';
import { type Additions, addIds } from './added-ids.ts';
import { declareComponents } from './components-map.ts';
import { fitCatalog, foreignCatalog, isForeignPage } from './foreign-catalog.ts';
import { withOriginCode } from './origin-code.ts';
import { parseFile } from './parse-file.ts';
import { BYTE_ORDER_MARK } from './parse-json.ts';

/** A page as read from the text of a file. */
export interface PageFile {
  page: Page;
  catalog: Catalog;
  /** The file's text with this page in it, and everything else as it was. */
  write(page: Page): string;
  /** For the next `readPageFile`: the page as last read or written, and the ids that we added to it. */
  readonly latest: { page: Page; additions: Additions };
}

/**
 * Reads a page of ours, a TinyEngine page, or a lowcode-engine page or project. No text is a new page.
 * `catalog` is the built-in one, or the platform's own from `readMaterials`.
 * Pass the `previous` reading of the same file to keep the ids that were added to it. Throws if it is no page.
 */
export function readPageFile(text: string | undefined, catalog: Catalog, previous?: PageFile): PageFile {
  if (text && text.length > limits.fileLength) {
    throw new Error(`It is over ${limits.fileLength} characters, too large for a page.`);
  }
  const mark = text?.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
  const json = text?.trim()
    ? text.slice(mark.length)
    : `${JSON.stringify(catalog.isForeign ? { ...emptyPage(), fileName: 'Page' } : emptyPage(), null, 2)}\n`;
  const { page, syntax, declared } = parseFile(json);
  const additions = addIds(page, previous?.latest);
  const origins = findOrigins(page, syntax);
  const latest = { page, additions };
  const fitted = catalogFor(page, declared, previous?.catalog ?? catalog);

  function newComponents(edited: Page): string[] {
    const known = new Set([...(declared ?? []), ...Array.from(origins.values(), ({ componentName }) => componentName)]);
    return [...new Set(Array.from(walkNodes(edited), ({ componentName }) => componentName))].filter(
      (name) => !known.has(name),
    );
  }

  function write(edited: Page): string {
    const saved = withOriginCode(page, edited);
    const nodes = new Set<unknown>(walkNodes(saved));
    const written = rewriteJson(json, syntax, saved, (value) => {
      if (!nodes.has(value) || !isNode(value)) return undefined;
      const { componentName, id } = value;
      const original = additions.originals.get(id);
      const origin = origins.get(id);
      // A node that replaced an unnamed group has a name of its own.
      const isOther = origin?.componentName !== componentName;
      return { value: { ...value, ...original, ...(isOther && { componentName }) }, origin: origin?.syntax };
    });
    latest.page = edited;
    return mark + (declared ? declareComponents(written, newComponents(edited), fitted) : written);
  }
  return { page, catalog: fitted, write, latest };
}

/** Where in the text each node is. */
function findOrigins(page: Page, root: Syntax): Map<string, { syntax: Syntax; componentName: string }> {
  const nodes = new Set<unknown>(walkNodes(page));
  const origins = new Map<string, { syntax: Syntax; componentName: string }>();
  function follow(value: unknown, syntax: Syntax | undefined): void {
    if (typeof value !== 'object' || value === null || !syntax?.children) return;
    if (nodes.has(value))
      origins.set((value as PageNode).id, { syntax, componentName: (value as PageNode).componentName });
    for (const [index, member] of syntax.children.entries()) {
      const [key, inner] = member.type === 'property' ? (member.children ?? []) : [{ value: index }, member];
      follow(valueAt(value, [key?.value]), inner);
    }
  }
  follow(page, root);
  return origins;
}

/** Once a file is another platform's it stays so, and a component stays usable after its last use is removed. */
function catalogFor(page: Page, declared: string[] | undefined, catalog: Catalog): Catalog {
  if (catalog.isForeign) return fitCatalog(catalog, page, declared);
  const isListed = ({ componentName }: PageNode): unknown => findMaterial(catalog, componentName);
  const isOurs = !declared && !isForeignPage(page) && [...walkNodes(page)].slice(1).every(isListed);
  return isOurs ? catalog : foreignCatalog(page, declared);
}
