import { isRecord, sameJson, toList } from '../document/json.ts';
import { isExpression, isFunction, isNode, isSlot } from '../document/nodes.ts';
import type { JSSlot, PageNode } from '../document/page.ts';
import { FIELD_ATTRIBUTES, VOID_TAGS } from './attributes.ts';
import { syntaxFault } from './javascript.ts';
import { decodeEntities } from './jsx-text.ts';
import { parseItems } from './read-markup.ts';

const NAME = /^[A-Za-z_][\w.:-]*$/;
const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

/** A subtree as markup that reads back as the same subtree. */
export function printMarkup(node: PageNode, indent = ''): string {
  const { componentName, children, ...fields } = node;
  // A node whose names no tag can spell is written as its JSON.
  const isSpelt =
    /^[A-Za-z]/.test(componentName) && [componentName, ...Object.keys(fields)].every((name) => NAME.test(name));
  if (!isSpelt) return `<>{${printValue(node, indent)}}</>`;
  const open = printOpening(node, indent);
  if (children === undefined) return `${open}/>`;
  if (VOID_TAGS.includes(componentName)) return `${open} ${printAttribute('$children', children, indent)}/>`;
  const items = toList(children);
  const inner = `${indent} `;
  const body =
    items.length > 0 && items.every(isNode)
      ? `${items.map((child) => `\n${inner}${printMarkup(child, inner)}`).join('')}\n${indent}`
      : items.map((item) => printChild(item, indent)).join('');
  return `${open}>${body}</${componentName}>`;
}

/** An opening tag, without the `>` or `/>` that ends it. */
function printOpening(node: PageNode, indent: string): string {
  const { componentName, id, props, children: _, ...fields } = node;
  const attributes = id ? [printAttribute('id', id, indent)] : [];
  for (const [name, value] of Object.entries(props ?? {})) {
    const isPlain = NAME.test(name) && !FIELD_ATTRIBUTES.includes(name);
    attributes.push(isPlain ? printAttribute(name, value, indent) : `{...${printValue({ [name]: value }, indent)}}`);
  }
  for (const [name, value] of Object.entries(fields)) {
    const isPlain = FIELD_ATTRIBUTES.includes(name) && !(name === 'loop' && typeof value === 'boolean');
    attributes.push(printAttribute(isPlain ? name : `$${name}`, value, indent));
  }
  return [`<${componentName}`, ...attributes].join(' ');
}

export function printAttribute(name: string, value: unknown, indent = ''): string {
  if (value === true) return name;
  const isPlain = typeof value === 'string' && !/["\r\n]/.test(value) && decodeEntities(value) === value;
  return isPlain ? `${name}="${value}"` : `${name}={${printValue(value, indent)}}`;
}

export function printChild(item: unknown, indent = ''): string {
  if (isNode(item)) return printMarkup(item, indent);
  const isPlain = typeof item === 'string' && /^[^<{\r\n]+$/.test(item) && decodeEntities(item) === item;
  return isPlain ? item : `{${printValue(item, indent)}}`;
}

/** A value as JavaScript. Code and slots appear as themselves where that loses nothing, and spelled out otherwise. */
export function printValue(value: unknown, indent = ''): string {
  if (Array.isArray(value)) return `[${value.map((item) => printValue(item, indent)).join(',')}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  if (
    (isExpression(value) || isFunction(value)) &&
    sameJson(parseItems(`{[${value.value}]}`), { items: [value], faults: [] })
  ) {
    return value.value;
  }
  const slot = isSlot(value) ? printSlot(value, indent) : undefined;
  if (slot) return slot;
  const entries = Object.entries(value).map(([key, inner]) => {
    const text = isSlot(value) && key === 'value' ? printSlotItems(inner, indent) : printValue(inner, indent);
    return `${IDENTIFIER.test(key) ? key : JSON.stringify(key)}:${text}`;
  });
  return `{${entries.join(',')}}`;
}

function printSlot({ type: _, value, params, ...more }: JSSlot, indent: string): string | undefined {
  const hasPlainNames =
    params === undefined ||
    (Array.isArray(params) && params.every((name) => IDENTIFIER.test(name)) && !syntaxFault(`(${params})=>0`));
  if (!Array.isArray(value) || !value.every(isNode) || !hasPlainNames || Object.keys(more).length > 0) return undefined;
  const nodes = value.map((node) => printMarkup(node, indent)).join('');
  return (params ? `(${params.join(',')})=>` : '') + (value.length === 1 ? nodes : `<>${nodes}</>`);
}

function printSlotItems(items: unknown, indent: string): string {
  if (Array.isArray(items)) return `[${items.map((item) => printSlotItems(item, indent)).join(',')}]`;
  return isNode(items) ? printMarkup(items, indent) : printValue(items, indent);
}
