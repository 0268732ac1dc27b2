import { messageOf } from '@mortise/agent';
import { clip } from '@mortise/agent/documents';
import { type AnyNode, type Options, parse, parseExpressionAt } from 'acorn';
import { fullAncestor } from 'acorn-walk';

/** A path into a variable. A step that is itself a reference is a key to look up, as in `rates[each.item]`. */
export interface Reference {
  name: string;
  steps: (string | Reference)[];
}

export interface Code {
  /** As written. */
  source: string;
  /** The body of a function that computes it. */
  body: string;
  /** Everything that it may read of the run's values. */
  references: Reference[];
  /** The names that it uses and does not declare. */
  freeNames: string[];
  /** Set if it is nothing but this path, which needs no sandbox. */
  path?: Reference;
}

/** What the sandbox's global object offers. */
const GLOBALS = new Set(
  `undefined NaN Infinity globalThis arguments Object Array String Number Boolean BigInt Symbol Date RegExp Math JSON Map
  Set WeakMap WeakSet Reflect Proxy Error TypeError RangeError SyntaxError ArrayBuffer DataView Uint8Array Int32Array
  Float64Array parseInt parseFloat isNaN isFinite encodeURI decodeURI encodeURIComponent decodeURIComponent`.split(
    /\s+/,
  ),
);

export const INPUT = 'input';
export const SECRETS = 'secrets';

const OPTIONS: Options = { ecmaVersion: 2023 };

export function isGlobal(name: string): boolean {
  return GLOBALS.has(name);
}

/** Whether a node may have this id, which becomes a variable. */
export function canBeVariable(name: string): boolean {
  try {
    parse(`'use strict'; let ${name};`, OPTIONS);
  } catch {
    return false;
  }
  return !isGlobal(name) && name !== INPUT && name !== SECRETS;
}

/** The expression that starts at `start`, and where it ends. */
export function readExpression(text: string, start: number): { code: Code; end: number } {
  const tree = parsing(text, () => parseExpressionAt(text, start, { ...OPTIONS, preserveParens: true }));
  const source = text.slice(tree.start, tree.end);
  const path = referenceOf(tree, new Set());
  return { code: { source, body: `return (${source});`, ...analyse(tree), path }, end: tree.end };
}

export function readFunctionBody(source: string): Code {
  const tree = parsing(source, () => parse(source, { ...OPTIONS, allowReturnOutsideFunction: true }));
  return { source, body: source, ...analyse(tree) };
}

function parsing<Tree>(text: string, read: () => Tree): Tree {
  try {
    return read();
  } catch (error) {
    const { pos = 0 } = error as { pos?: number };
    const near = clip(text.slice(Math.max(0, pos - 30)), 60);
    throw new Error(`has invalid JavaScript near \`${near}\`: ${messageOf(error).replace(/ \(\d+:\d+\)$/, '')}.`);
  }
}

/** Scopes are not told apart: a name that is declared anywhere is never reported, but is still supplied. */
function analyse(tree: AnyNode): Pick<Code, 'references' | 'freeNames'> {
  const declared = new Set<string>();
  const uses: AnyNode[][] = [];
  fullAncestor(tree, (node, _state, ancestors, visitedAs: string) => {
    if (node.type !== 'Identifier') return;
    if (visitedAs === 'VariablePattern') declared.add(node.name);
    else uses.push([...ancestors] as AnyNode[]);
  });
  const references = uses.flatMap((ancestors) => widestReference(ancestors.reverse(), declared) ?? []);
  const freeNames = references.map(({ name }) => name).filter((name) => !declared.has(name) && !isGlobal(name));
  return { references, freeNames: [...new Set(freeNames)] };
}

/** The longest path that starts at an identifier. It may end in a method's name, which no data has. */
function widestReference(outwards: AnyNode[], locals: ReadonlySet<string>): Reference | undefined {
  let widest: Reference | undefined;
  for (const [index, node] of outwards.entries()) {
    if (index > 0 && !(node.type === 'MemberExpression' && node.object === outwards[index - 1])) break;
    const reference = referenceOf(node, locals);
    if (!reference) break;
    widest = reference;
  }
  return widest;
}

function referenceOf(node: AnyNode, locals: ReadonlySet<string>): Reference | undefined {
  if (node.type === 'Identifier') return { name: node.name, steps: [] };
  if (node.type !== 'MemberExpression') return undefined;
  const object = referenceOf(node.object, locals);
  const step = node.computed ? keyOf(node.property, locals) : (node.property as { name: string }).name;
  return object && step !== undefined ? { name: object.name, steps: [...object.steps, step] } : undefined;
}

function keyOf(node: AnyNode, locals: ReadonlySet<string>): string | Reference | undefined {
  if (node.type === 'Literal') return String(node.value);
  const reference = referenceOf(node, locals);
  return reference && !locals.has(reference.name) ? reference : undefined;
}
