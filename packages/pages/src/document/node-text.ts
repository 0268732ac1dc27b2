import { clip } from '@mortise/agent/documents';
import { own, toList } from './json.ts';
import { isExpression, isNode, isTranslation } from './nodes.ts';
import type { PageNode } from './page.ts';

/** Where other platforms keep a node's text: TinyEngine in `text`, lowcode-engine in the other two. */
export const TEXT_PROPS = ['text', 'children', 'content'];
/** Props that people see on the page, and so name a node by. The most telling come first. */
export const LABEL_PROPS = [
  'title',
  'label',
  ...TEXT_PROPS,
  'name',
  'brand',
  'question',
  'placeholder',
  'alt',
  'description',
];

/** How far to look for a name. Naming happens on every edit, so it must not cost more on a larger page. */
const NEARBY = 6;

export function isText(value: unknown): boolean {
  return typeof value === 'string' || isExpression(value) || isTranslation(value);
}

/** Text, an expression or a translation as one line; empty for anything else. */
export function plainText(value: unknown): string {
  if (Array.isArray(value)) return value.map(plainText).filter(Boolean).join(' ');
  if (isExpression(value)) return `{${plainText(value.value)}}`;
  if (isTranslation(value)) return plainText(value.en_US ?? value.zh_CN ?? value.key);
  return typeof value === 'string' ? value.replace(/\s+/g, ' ').trim() : '';
}

export { clip };

/** A node as people would name it: `Button "Buy now"`. */
export function nameNode(node: PageNode): string {
  const label = findLabel(node, 2);
  return label ? `${node.componentName} "${clip(label, 40)}"` : node.componentName;
}

function findLabel(node: PageNode, levels: number): string | undefined {
  const first = toList(node.children).slice(0, NEARBY);
  const label = [first, ...LABEL_PROPS.map((name) => own(node.props, name))].map(plainText).find(Boolean);
  if (label || levels === 0) return label;
  return first.map((child) => (isNode(child) ? findLabel(child, levels - 1) : undefined)).find(Boolean);
}
