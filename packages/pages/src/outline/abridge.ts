import { isRecord, own, toList } from '../document/json.ts';
import { clip, LABEL_PROPS, plainText } from '../document/node-text.ts';
import { childNodes, isNode, walkNodes } from '../document/nodes.ts';
import { keyOf, POSITION } from '../document/operations.ts';
import type { PageNode } from '../document/page.ts';
import { printAttribute, printChild } from '../markup/print-markup.ts';
import { type Excerpt, estimateTokens } from './excerpt.ts';

export const LONGEST_LABEL = 32;
const ITEMS_NAMED = 3;

/** A node by its id, its component and what people see of it. */
interface Line {
  opening: string;
  text: string;
  shown: string[];
}

/**
 * Subtrees as markup without most props. If that is over the budget, nodes are left out too: first those
 * with nothing to read, then the later ones of every section alike. `omitted` counts them.
 */
export function abridge(roots: readonly PageNode[], budget: number): Excerpt & { omitted: number } {
  const ranked = rank(roots);
  const kept = new Map<PageNode, Line>();
  let spent = 0;
  for (const node of ranked) {
    const line = lineOf(node);
    const closing = node.children === undefined ? '/>' : `></${node.componentName}>`;
    spent += estimateTokens(`\n${line.opening}${line.text}${closing}`);
    if (spent > budget && kept.size > 0) break;
    kept.set(node, line);
  }

  const shown: string[] = [];
  function print(node: PageNode, indent: string, isInPlace: boolean): string {
    const line = kept.get(node);
    const children = childNodes(node);
    const inner = children.map((child) => print(child, line ? `${indent} ` : indent, Boolean(line))).join('');
    if (!line) return inner;
    shown.push(...line.shown, ...(isInPlace ? [keyOf(node.id, POSITION)] : []));
    const body = line.text + (inner ? `${inner}\n${indent}` : children.length > 0 ? '…' : '');
    return `\n${indent}${line.opening}${body ? `>${body}</${node.componentName}>` : '/>'}`;
  }
  const text = roots.map((root) => print(root, '', true)).join('');
  return { text: text.slice(1), shown, omitted: ranked.length - kept.size };
}

/** Every node, the most worth showing first. */
function rank(roots: readonly PageNode[]): PageNode[] {
  let sections = roots;
  const ranks = new Map<PageNode, number>();
  // Wrappers round the whole are not its sections.
  for (let [only] = sections; only && sections.length === 1; [only] = sections) {
    ranks.set(only, 0);
    sections = childNodes(only);
  }
  for (const section of sections) {
    let labelled = 0;
    for (const node of walkNodes(section)) {
      const isWrapper = childNodes(node).length === 1;
      const unlabelled = Number.MAX_SAFE_INTEGER - (isWrapper ? 0 : 1);
      const isLandmark = node === section || node.locked;
      ranks.set(node, isLandmark ? 1 : labelsOf(node).length > 0 || textOf(node) ? ++labelled : unlabelled);
    }
  }
  return [...ranks].sort((a, b) => a[1] - b[1]).map(([node]) => node);
}

function lineOf(node: PageNode): Line {
  const attributes = [printAttribute('id', node.id)];
  const shown: string[] = [];
  for (const [name, text] of labelsOf(node)) {
    const value = own(node.props, name);
    const short = clip(text, LONGEST_LABEL);
    attributes.push(typeof value === 'string' ? printAttribute(name, short) : `${name}=${braced(value, short)}`);
    if (short === value) shown.push(keyOf(node.id, ['props', name]));
  }
  if (node.locked) attributes.push('$locked');
  if (node.loop) attributes.push(`loop=${braced(node.loop, clip(plainText(node.loop), LONGEST_LABEL))}`);
  if (node.condition === false) attributes.push('condition={false}');
  const text = clip(textOf(node), LONGEST_LABEL);
  if (text === node.children) shown.push(keyOf(node.id, ['children']));

  const isWhole =
    Object.keys(node).every((field) => ['componentName', 'id', 'props', 'children'].includes(field)) &&
    shown.length === Object.keys(node.props ?? {}).length + (toList(node.children).every(isNode) ? 0 : 1);
  const opening = `<${node.componentName} ${attributes.join(' ')}`;
  const printed = text && toList(node.children).every((child) => typeof child === 'string') ? printChild(text) : text;
  return { opening, text: printed, shown: isWhole ? [node.id] : shown };
}

function braced(value: unknown, text: string): string {
  if (Array.isArray(value)) return `{[${text || '…'}]}`;
  return text.startsWith('{') ? text.replace(/…$/, '…}') : `{t("${text}")}`;
}

function textOf(node: PageNode): string {
  return plainText(node.children);
}

/** The prop that names a node; failing that, the start of a list such as its options or columns. */
function labelsOf({ props = {} }: PageNode): [name: string, text: string][] {
  const labelIn = (record: Record<string, unknown>): [string, string] | undefined =>
    LABEL_PROPS.map((name): [string, string] => [name, plainText(own(record, name))]).find(([, text]) => text);
  const label = labelIn(props);
  if (label) return [label];
  for (const [name, value] of Object.entries(props ?? {})) {
    if (!Array.isArray(value)) continue;
    const items = value
      .slice(0, ITEMS_NAMED)
      .flatMap((item) => (isRecord(item) ? labelIn(item)?.[1] : plainText(item)) || []);
    if (items.length > 0) return [[name, `${items.join(',')}…`]];
  }
  return [];
}
