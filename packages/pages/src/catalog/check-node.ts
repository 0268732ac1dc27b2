import { offer } from '@mortise/agent/documents';
import { isRecord, toList } from '../document/json.ts';
import { isText } from '../document/node-text.ts';
import { CHILDREN, isExpression, isNode, nodesIn, walkNodes } from '../document/nodes.ts';
import type { PageNode } from '../document/page.ts';
import type { Catalog } from './catalog.ts';
import { codeFaults, entryFaults, missingFaults, show } from './check-value.ts';
import { findMaterial, findProp, takesText } from './lookup.ts';
import { describeMaterial } from './signatures.ts';
import { handlerFaults, mixedChildrenFaults } from './tiny-engine-rules.ts';

// No fault names an id, so a mistake that was in a subtree before an edit reads the same after it.

/** Everything that is wrong inside a subtree. Where its root may go is for `nestingFaults` to say. */
export function subtreeFaults(root: PageNode, catalog: Catalog): string[] {
  return Array.from(walkNodes(root), (node) => nodeFaults(node, catalog)).flat();
}

function nodeFaults(node: PageNode, catalog: Catalog): string[] {
  const { componentName: name, props = {} } = node;
  const material = findMaterial(catalog, name);
  if (!material) {
    const names = catalog.materials.map((known) => known.name);
    return [`<${name}> is not a component. ${offer(name, names)}`];
  }
  if (!isRecord(props)) return [`${name}: props must be an object, not ${show(props)}.`];
  return [
    ...Object.entries(props).flatMap(([prop, value]) => propFaults(name, prop, value, catalog)),
    ...missingFaults(`${name}.`, props, material.props ?? {}),
    ...['loop', 'loopArgs', 'condition'].flatMap((field) => fieldFaults(name, field, node[field])),
    ...textFaults(name, node.children, catalog),
    ...nodesIn(CHILDREN, node.children).flatMap((child) => nestingFaults(name, child.componentName, catalog)),
  ];
}

export function propFaults(component: string, name: string, value: unknown, catalog: Catalog): string[] {
  const material = findMaterial(catalog, component);
  const isFree = material?.takesOtherProps && (value === null || !findProp(catalog, material, name));
  const props = isFree ? undefined : material?.props;
  return [
    ...(props ? entryFaults(`${component}.`, name, value, { ...props, ...catalog.commonProps }) : []),
    ...codeFaults(`${component}.${name}`, value),
    ...handlerFaults(component, name, value, catalog),
  ];
}

export function fieldFaults(component: string, field: string, value: unknown): string[] {
  if (value === undefined || value === null) return [];
  const wrong = (expected: string): string[] => [`${component}: ${field} must be ${expected}, not ${show(value)}.`];
  if (field === 'loopArgs') {
    const isName = (name: unknown): boolean => !name || (typeof name === 'string' && /^[A-Za-z_$][\w$]*$/.test(name));
    return Array.isArray(value) && value.every(isName) ? [] : wrong('a list of names, such as ["plan","index"]');
  }
  if (field === 'loop' && !Array.isArray(value) && !isExpression(value)) return wrong('a list or {state.items}');
  if (field === 'condition' && typeof value !== 'boolean' && !isExpression(value))
    return wrong('a boolean or {state.open}');
  return codeFaults(`${component}.${field}`, value);
}

/** What is wrong with the children that are not nodes. */
export function textFaults(component: string, children: unknown, catalog: Catalog): string[] {
  const material = findMaterial(catalog, component);
  const faults = toList(children).flatMap((child) => {
    if (isNode(child) || child === null || child === '') return [];
    if (!isText(child))
      return [`${component}: a child must be text, an expression or a component, not ${show(child)}.`];
    if (!material || takesText(material)) return codeFaults(`${component}'s text`, child);
    const remedy = material.children === 'nodes' ? 'Put it in a component that does' : 'Use its props';
    return [`${component} takes no text between its tags. ${remedy}: ${describeMaterial(material)}`];
  });
  return [...faults, ...mixedChildrenFaults(component, children, catalog)];
}

/** Why a component may not be a child of another. A parent that the catalog lacks, such as the page, takes any. */
export function nestingFaults(parent: string, child: string, catalog: Catalog): string[] {
  const outer = findMaterial(catalog, parent);
  const allowedParents = findMaterial(catalog, child)?.allowedParents;
  if (outer?.children === 'none' || outer?.children === 'text') {
    const holds = outer.children === 'text' ? 'only text' : 'no children';
    return [`${parent} takes ${holds}, so ${child} cannot go inside it. Put it before or after the ${parent}.`];
  }
  if (outer?.allowedChildren && !outer.allowedChildren.includes(child)) {
    return [`${parent} takes only ${outer.allowedChildren.join(', ')}, not ${child}.`];
  }
  if (allowedParents && !allowedParents.includes(parent)) {
    return [`${child} must be directly inside ${allowedParents.join(' or ')}, not ${parent}.`];
  }
  return [];
}
