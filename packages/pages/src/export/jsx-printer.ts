import type { Catalog } from '../catalog/catalog.ts';
import { findMaterial } from '../catalog/lookup.ts';
import { loopNames } from '../code/page-parts.ts';
import { expandBind } from '../code/two-way.ts';
import { isRecord, toList } from '../document/json.ts';
import { plainText } from '../document/node-text.ts';
import { isExpression, isFunction, isNode, isSlot, isTranslation } from '../document/nodes.ts';
import type { Page, PageNode } from '../document/page.ts';
import { portableCode } from './portable-code.ts';

const WIDTH = 88;
/** Stands for a line break inside a template literal until the end, because indenting there would change the text. */
const KEPT_BREAK = '\u{F0000}';

/** On one line if that is short, and otherwise one item to a line. With no separator, always the latter. */
export function block(open: string, items: string[], close: string, separator = ','): string {
  const pad = open === '{' && items.length > 0 ? ' ' : '';
  const line = `${open}${pad}${items.join(`${separator} `)}${pad}${close}`;
  if (separator && isShort(line)) return line;
  const lines = items.map((item) => item + separator).join('\n');
  return `${open}\n${lines.replace(/^(?=.)/gm, '  ')}\n${close}`;
}

function isShort(text: string): boolean {
  return text.length <= WIDTH && !text.includes('\n');
}

/** Writes nodes and values as JSX that a person would want to go on from. */
export class JsxPrinter {
  /** Those that the printed nodes use. */
  readonly components = new Set(['Page']);
  private readonly catalog: Catalog;
  /** What the page is called where its code said `this`. */
  private readonly self: string;

  constructor(catalog: Catalog, self: string) {
    this.catalog = catalog;
    this.self = self;
  }

  page(page: Page, attributes: string[]): string {
    const own = this.attributes({ theme: page.theme, ...page.props }, { theme: true }, []);
    return this.element('Page', [...attributes, ...own], page.children, []);
  }

  value(value: unknown, variables: string[] = []): string {
    if (isExpression(value) || isFunction(value)) {
      const code = portableCode(value.value, this.self, variables);
      return code.includes('`') ? code.replaceAll('\n', KEPT_BREAK) : code;
    }
    if (isSlot(value)) return this.element('', [], value.value, variables);
    if (isTranslation(value)) return JSON.stringify(plainText(value));
    if (Array.isArray(value)) {
      const items = value.map((item) => this.value(item, variables));
      return block('[', items, ']');
    }
    if (!isRecord(value)) return JSON.stringify(value) ?? 'undefined';
    const entries = Object.entries(value).map(
      ([key, inner]) =>
        `${/^[A-Za-z_$][\w$]*$/.test(key) ? key : JSON.stringify(key)}: ${this.value(inner, variables)}`,
    );
    return block('{', entries, '}');
  }

  /** Call it on the whole text, once nothing more will be indented. */
  finish(text: string): string {
    return text.replaceAll(KEPT_BREAK, '\n');
  }

  private node(node: PageNode, outer: string[]): string {
    const loop = loopNames(node);
    const variables = [...outer, ...loop];
    const material = findMaterial(this.catalog, node.componentName);
    if (material) this.components.add(material.name);
    const attributes = [
      ...(loop.length > 0 ? [`key={${loop[1]}}`] : []),
      ...(material
        ? this.attributes(expandBind(node.props ?? {}), material.props ?? {}, variables)
        : this.attributes({ 'data-component': node.componentName }, { 'data-component': true }, variables)),
    ];
    let code = this.element(material?.name ?? 'div', attributes, node.children, variables);
    const { condition } = node;
    const isConditional = condition !== undefined && condition !== null && condition !== '' && condition !== true;
    if (isConditional) code = `${this.operand(condition, variables)} ? ${wrap(code)} : null`;
    if (loop.length === 0) return isConditional ? `{${code}}` : code;
    return `{${this.operand(node.loop, outer)}${Array.isArray(node.loop) ? '' : '?'}.map((${loop.join(', ')}) => ${wrap(code)})}`;
  }

  /** As on the canvas, a prop that the material does not define is left out. */
  private attributes(props: Record<string, unknown>, defined: object, variables: string[]): string[] {
    return Object.entries(props).flatMap(([name, value]) => {
      const isKnown = Object.hasOwn(defined, name) || Object.hasOwn(this.catalog.commonProps ?? {}, name);
      if (!isKnown || value === undefined) return [];
      if (value === true) return name;
      const isPlain = typeof value === 'string' && !/["\r\n]|&\S/.test(value);
      return isPlain ? `${name}="${value}"` : `${name}={${this.value(value, variables)}}`;
    });
  }

  private element(tag: string, attributes: string[], children: unknown, variables: string[]): string {
    const items = toList(children).filter((child) => child !== null && child !== '');
    const line = [`<${tag}`, ...attributes].join(' ');
    const open = isShort(line) ? line : block(`<${tag}`, attributes, '', '');
    if (items.length === 0 && tag) return `${open}${isShort(line) ? ' ' : ''}/>`;
    const hasNodes = items.some(isNode);
    const printed = items.map((child) => {
      if (isNode(child)) return this.node(child, variables);
      // JSX drops the space at the ends of a line, and joins lines with one.
      const isPlain = !hasNodes && typeof child === 'string' && !/[<>{}\r\n]|&\S/.test(child);
      return isPlain ? child : `{${this.value(child, variables)}}`;
    });
    const text = printed.join('');
    const whole = `${open}>${text}</${tag}>`;
    if (!hasNodes && (isShort(whole) || text !== text.trim())) return whole;
    return block(`${open}>`, hasNodes ? printed : [text], `</${tag}>`, '');
  }

  private operand(value: unknown, variables: string[]): string {
    const code = this.value(value, variables);
    return Array.isArray(value) || /^[\w$.]+$/.test(code) ? code : `(${code})`;
  }
}

function wrap(code: string): string {
  return isShort(code) ? code : block('(', [code], ')', '');
}
