import type { Material, PropType } from '../catalog/catalog.ts';
import { isRecord, toList, valueAt } from '../document/json.ts';
import { clip, plainText } from '../document/node-text.ts';
import { CHILDREN, isNode, nodesIn, walkNodes } from '../document/nodes.ts';
import type { PageNode } from '../document/page.ts';

// What the two platforms' bundles have in common.

const LOCALES = ['en_US', 'en-US', 'zh_CN', 'zh-CN'];
const LONGEST_TITLE = 40;

/** A component as its bundle declares it. */
export interface Declared extends Omit<Material, 'children' | 'allowedChildren' | 'allowedParents'> {
  isContainer: boolean;
  nestingRule: unknown;
}

export function recordsAt(value: unknown, ...path: string[]): Record<string, unknown>[] {
  return toList(valueAt(value, path)).filter(isRecord);
}

/** A title is a string, its translations, or either of those under `label` or `text`. */
export function titleOf(value: unknown): string {
  if (!isRecord(value)) return clip(plainText(value), LONGEST_TITLE);
  return titleOf([...LOCALES, 'label', 'text'].map((key) => value[key]).find(Boolean));
}

/** The type of a prop that takes one of some values. */
export function choiceOf(values: unknown[]): PropType {
  const choices = values.map((value) => (typeof value === 'string' ? value.trim() : value));
  if (choices.length > 0 && choices.every((value) => typeof value === 'boolean')) return 'boolean';
  const arePlain = choices.every((value) => typeof value === 'string' || typeof value === 'number');
  return arePlain && choices.length > 0 ? { oneOf: [...new Set(choices as (string | number)[])] } : 'any';
}

/**
 * Works out what may nest in what. Bundles often fail to mark a container, so the other components' rules and
 * the bundle's own `snippets` count as evidence.
 */
export function toMaterials(declared: Declared[], snippets: unknown[]): Material[] {
  const components = [...new Map(declared.map((component) => [component.name, component])).values()];
  const examples = new Map<string, PageNode>();
  const holders = new Set<string>();
  for (const snippet of snippets.filter(isNode)) {
    if (!examples.has(snippet.componentName)) examples.set(snippet.componentName, snippet);
    for (const node of walkNodes(snippet))
      if (nodesIn(CHILDREN, node.children).length > 0) holders.add(node.componentName);
  }
  const takers = new Map<string, string[]>();
  for (const { name, nestingRule } of components) {
    for (const parent of namesIn(nestingRule, 'parentWhitelist') ?? []) holders.add(parent);
    for (const ancestor of namesIn(nestingRule, 'ancestorWhitelist') ?? []) holders.add(ancestor);
    for (const child of namesIn(nestingRule, 'childWhitelist') ?? [])
      takers.set(child, [...(takers.get(child) ?? []), name]);
    // `Select.Option` is a part of `Select`.
    if (name.includes('.')) holders.add(name.slice(0, name.lastIndexOf('.')));
  }

  return components.map(({ isContainer, nestingRule, ...material }): Material => {
    const allowedChildren = namesIn(nestingRule, 'childWhitelist');
    const parents = namesIn(nestingRule, 'parentWhitelist');
    const requiredAncestors = namesIn(nestingRule, 'ancestorWhitelist');
    const forbiddenDescendants = namesIn(nestingRule, 'descendantBlacklist');
    const example = examples.get(material.name);
    return {
      ...material,
      takesOtherProps: true,
      children: allowedChildren ? 'nodes' : isContainer || holders.has(material.name) ? 'any' : 'none',
      ...(allowedChildren && { allowedChildren }),
      // TinyEngine's own bundle misspells the parent of a tab, which that parent's rule puts right.
      ...(parents && { allowedParents: [...new Set([...parents, ...(takers.get(material.name) ?? [])])] }),
      ...(requiredAncestors && { requiredAncestors }),
      ...(forbiddenDescendants && { forbiddenDescendants }),
      ...(example && { example }),
    };
  });
}

/** A rule that is a function or a pattern is left to the designer: nothing in a bundle is ever run. */
function namesIn(rule: unknown, list: string): string[] | undefined {
  const names = toList(valueAt(rule, [list])).flatMap(
    (item) => (typeof item === 'string' && item.match(/[^\s,|]+/g)) || [],
  );
  return names.length > 0 ? names : undefined;
}
