import type { PageNode } from '../document/page.ts';

/** Attributes that set a field of the node. Any other field is written with `$` before its name. */
export const FIELD_ATTRIBUTES = ['id', 'loop', 'loopArgs', 'condition'];

/** As in HTML, these need no closing tag. */
export const VOID_TAGS = ['br', 'hr', 'img', 'input'];

export interface Attributes {
  fields: Map<string, unknown>;
  props: Map<string, unknown>;
}

export function addAttribute({ fields, props }: Attributes, name: string, value: unknown): void {
  if (value === undefined) return;
  if (name === 'id' && (typeof value === 'string' || typeof value === 'number')) fields.set(name, String(value));
  // A video's `loop`, and an id that code computes, are ordinary props.
  else if (name === 'id' || (name === 'loop' && typeof value === 'boolean')) props.set(name, value);
  else if (FIELD_ATTRIBUTES.includes(name)) fields.set(name, value);
  else if (/^\$(?!(?:componentName|id|props)$)./.test(name)) fields.set(name.slice(1), value);
  else props.set(name, value);
}

/** The node that an opening tag stands for. Its `id` is empty if the tag gave none. */
export function nodeFromTag(componentName: string, { fields, props }: Attributes): PageNode {
  return { componentName, id: '', props: Object.fromEntries(props), ...Object.fromEntries(fields) };
}
