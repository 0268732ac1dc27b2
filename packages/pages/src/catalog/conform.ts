import { isRecord, mapValues, own, sameJson, toList } from '../document/json.ts';
import { isText, TEXT_PROPS } from '../document/node-text.ts';
import { expression } from '../document/nodes.ts';
import type { PageNode } from '../document/page.ts';
import { readFunction } from '../markup/javascript.ts';
import { parseItems } from '../markup/read-markup.ts';
import type { Catalog, Material, PropType } from './catalog.ts';
import { findMaterial, findProp, takesText } from './lookup.ts';

/**
 * Mends the habits whose meaning is plain, such as `columns="3"` or `class`, in a node's own fields.
 * A value that the node it `replaces` already had is nobody's slip, and stays.
 */
export function conformNode(node: PageNode, catalog: Catalog, replaces?: PageNode): PageNode {
  const result = { ...node };
  for (const field of ['loop', 'condition']) {
    if (field in node) result[field] = conformCode(node[field]);
  }
  if (typeof node.children === 'number') result.children = String(node.children);
  const material = findMaterial(catalog, node.componentName);
  if (!material?.props) return result;

  if (!takesText(material) && toList(node.children).some(isBlank)) {
    result.children = toList(node.children).filter((child) => !isBlank(child)) as PageNode[];
  }
  if (!isRecord(node.props)) return result;
  const props: [string, unknown][] = [];
  for (const [given, value] of Object.entries(node.props)) {
    const name = conformName(given, material, catalog);
    const prop = findProp(catalog, material, name);
    if (!material.takesOtherProps && (value === null || (name === 'key' && !prop))) continue;
    if (meansText(name, material, catalog) && isText(value) && toList(result.children).length === 0) {
      result.children = value as string;
    } else
      props.push([name, prop && !sameJson(value, own(replaces?.props, name)) ? conformValue(value, prop.type) : value]);
  }
  return { ...result, props: Object.fromEntries(props) };
}

export function conformName(name: string, material: Material | undefined, catalog: Catalog): string {
  const isClass = name === 'class' && !findProp(catalog, material, name) && findProp(catalog, material, 'className');
  return isClass ? 'className' : name;
}

/** `<Button text="Go"/>`, for a component that has no such prop and keeps its text between its tags. */
export function meansText(name: string, material: Material | undefined, catalog: Catalog): boolean {
  return Boolean(
    material?.props &&
      !material.takesOtherProps &&
      takesText(material) &&
      TEXT_PROPS.includes(name) &&
      !findProp(catalog, material, name),
  );
}

export function conformValue(value: unknown, type: PropType): unknown {
  if (type === 'any') return value;
  if (type === 'string') return typeof value === 'number' ? String(value) : value;
  if (typeof type === 'object') {
    if ('oneOf' in type) {
      const spelling = typeof value === 'object' ? undefined : String(value).toLowerCase();
      const same = type.oneOf.find((choice) => choice === value);
      return same ?? type.oneOf.find((choice) => String(choice).toLowerCase() === spelling) ?? value;
    }
    if ('listOf' in type) return Array.isArray(value) ? value.map((item) => conformValue(item, type.listOf)) : value;
    return isRecord(value)
      ? mapValues(value, (item, key) => conformValue(item, own(type.fields, key)?.type ?? 'any'))
      : value;
  }
  if (typeof value !== 'string') return value;
  if (type === 'function') return readFunction(value) ?? value;
  if (type === 'number') return /^-?\d{1,15}(\.\d+)?$/.test(value) ? Number(value) : value;
  return value === 'true' || value === 'false' ? value === 'true' : value;
}

/** A loop or a condition is never text, so a string there is code, with or without braces. */
export function conformCode(value: unknown): unknown {
  if (typeof value !== 'string' || value === '') return value;
  const code = /^\s*\{(.*)\}\s*$/s.exec(value)?.[1] ?? value;
  const { items, faults } = parseItems(`<a value={${code}}/>`);
  return (faults.length === 0 ? own((items[0] as PageNode).props, 'value') : undefined) ?? expression(code);
}

function isBlank(child: unknown): boolean {
  return typeof child === 'string' && child.trim() === '';
}
