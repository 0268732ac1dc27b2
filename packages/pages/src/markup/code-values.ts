import type { ArrowFunctionExpression, Expression, ObjectExpression } from 'acorn';
import { toList } from '../document/json.ts';
import { limits } from '../document/limits.ts';
import { expression, isExpression, isNode, isSlot } from '../document/nodes.ts';
import { CodeError, isFunctionTree, parseExpression, unwrap } from './javascript.ts';

/** The code between two braces. Each element in it was parsed apart, and a name stands in its place. */
export interface Code {
  text: string;
  elements: Map<string, unknown[]>;
}

export const ELEMENT_NAME = '$element$';

/** What braces mean in an attribute: literals are plain JSON, elements are slots, and the rest is code. */
export function attributeValue(code: Code): unknown {
  const tree = parseExpression(code.text);
  return tree && toValue(tree, code, 0);
}

/** What braces mean between tags. `test && <A/>` and `test ? <A/> : <B/>` become conditions. */
export function childValues(code: Code): unknown[] {
  const tree = parseExpression(code.text);
  return tree ? toChildren(tree, code, []) : [];
}

function toChildren(wrapped: Expression, code: Code, tests: string[]): unknown[] {
  const tree = unwrap(wrapped);
  if (sourceOf(tree, code).includes(ELEMENT_NAME)) {
    if (tree.type === 'LogicalExpression' && tree.operator === '&&') {
      return toChildren(tree.right, code, [...tests, plainCode(tree.left, code)]);
    }
    if (tree.type === 'ConditionalExpression') {
      const test = plainCode(tree.test, code);
      return [
        ...toChildren(tree.consequent, code, [...tests, test]),
        ...toChildren(tree.alternate, code, [...tests, `!(${test})`]),
      ];
    }
  }
  return toList(toValue(tree, code, 0))
    .flatMap((value) => (isSlot(value) ? toList(value.value) : [value]))
    .filter((child) => child !== null && typeof child !== 'boolean')
    .map((child) => withTests(typeof child === 'number' ? String(child) : child, tests));
}

function withTests(child: unknown, tests: string[]): unknown {
  if (tests.length === 0) return child;
  const codeOf = (value: unknown): string => (isExpression(value) ? value.value : JSON.stringify(value));
  const all = isNode(child) && child.condition !== undefined ? [...tests, codeOf(child.condition)] : tests;
  const test = all.length === 1 ? all.join('') : all.map((part) => `(${part})`).join(' && ');
  return isNode(child) ? { ...child, condition: expression(test) } : expression(`(${test}) ? ${codeOf(child)} : ''`);
}

function toValue(wrapped: Expression, code: Code, depth: number): unknown {
  if (depth > limits.depth) throw new CodeError(`a value is nested more than ${limits.depth} levels deep.`);
  const tree = unwrap(wrapped);
  switch (tree.type) {
    case 'Literal':
      if (!tree.regex && !tree.bigint && tree.value !== Number.POSITIVE_INFINITY) return tree.value;
      break;
    case 'TemplateLiteral':
      if (tree.expressions.length === 0) return tree.quasis[0]?.value.cooked;
      break;
    case 'UnaryExpression':
      if (tree.operator === '-' && tree.argument.type === 'Literal' && Number.isFinite(tree.argument.value)) {
        return 0 - Number(tree.argument.value);
      }
      break;
    case 'Identifier':
      if (tree.name === 'undefined') return undefined;
      if (code.elements.has(tree.name)) return { type: 'JSSlot', value: code.elements.get(tree.name) };
      break;
    case 'ArrayExpression':
      if (tree.elements.some((item) => item?.type === 'SpreadElement')) break;
      return tree.elements.map((item) => (item && toValue(item as Expression, code, depth + 1)) ?? null);
    case 'ObjectExpression':
      return toRecord(tree, code, depth + 1) ?? expression(plainCode(tree, code));
    case 'ArrowFunctionExpression':
      return toSlotWithParameters(tree, code) ?? { type: 'JSFunction', value: plainCode(tree, code) };
  }
  return { type: isFunctionTree(tree) ? 'JSFunction' : 'JSExpression', value: plainCode(tree, code) };
}

function toRecord(tree: ObjectExpression, code: Code, depth: number): Record<string, unknown> | undefined {
  const record: Record<string, unknown> = {};
  for (const entry of tree.properties) {
    if (entry.type === 'SpreadElement' || entry.computed || entry.method || entry.kind !== 'init') return undefined;
    const key = entry.key.type === 'Literal' ? String(entry.key.value) : sourceOf(entry.key, code);
    if (key === '__proto__') throw new CodeError('"__proto__" cannot be a key.');
    const value = toValue(entry.value, code, depth);
    if (value !== undefined) record[key] = value;
  }
  // A slot that is spelled out, to give it more fields, holds its elements directly.
  if (isSlot(record) && record.value !== undefined) {
    const items = toList(record.value).flatMap((item) => (isSlot(item) ? toList(item.value) : [item]));
    return { ...record, value: Array.isArray(record.value) || items.length !== 1 ? items : items[0] };
  }
  return record;
}

function toSlotWithParameters(tree: ArrowFunctionExpression, code: Code): Record<string, unknown> | undefined {
  if (tree.body.type === 'BlockStatement' || tree.params.some(({ type }) => type !== 'Identifier')) return undefined;
  const value = code.elements.get(sourceOf(unwrap(tree.body), code));
  return value && { type: 'JSSlot', params: tree.params.map((name) => sourceOf(name, code)), value };
}

function sourceOf({ start, end }: { start: number; end: number }, code: Code): string {
  return code.text.slice(start, end);
}

/** Pages run plain JavaScript, in which an element means nothing. */
function plainCode(tree: Expression, code: Code): string {
  const text = sourceOf(tree, code);
  if (!text.includes(ELEMENT_NAME)) return text;
  const [, list = 'state.items', item = 'item'] = /^([\w$.]+)\.map\(\s*\(?\s*([\w$]+)/.exec(text) ?? [];
  const [first] = [...code.elements.values()].flat().filter(isNode);
  const tag = first?.componentName ?? 'Card';
  const names = item === 'item' ? '' : ` loopArgs={["${item}"]}`;
  throw new CodeError(
    `elements cannot be built by code. To repeat one, write <${tag} loop={${list}}${names}>…</${tag}>, ` +
      `in which ${item} and index are defined. To show one sometimes, write <${tag} condition={state.open}>.`,
  );
}
