import { rewriteJson } from '@mortise/agent/documents';
import { findNodeAtLocation, getNodeValue, parseTree, type Node as Syntax } from 'jsonc-parser';
import type { Catalog } from '../catalog/catalog.ts';
import { findMaterial } from '../catalog/lookup.ts';

/**
 * A project's text with these components added to its `componentsMap`, from which lowcode-engine generates its
 * imports. One whose package is not known is left out.
 */
export function declareComponents(json: string, names: readonly string[], catalog: Catalog): string {
  const entries = names.flatMap((componentName) => {
    const npm = findMaterial(catalog, componentName)?.npm;
    return npm ? { ...npm, componentName } : [];
  });
  const list = entries.length > 0 ? findNodeAtLocation(parseTree(json) as Syntax, ['componentsMap']) : undefined;
  return list?.type === 'array' ? rewriteJson(json, list, [...getNodeValue(list), ...entries], () => undefined) : json;
}
