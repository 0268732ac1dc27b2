import { messageOf } from '@mortise/agent';
import { type Expression, type Options, parseExpressionAt, tokenizer, tokTypes } from 'acorn';
import { clip, plainText } from '../document/node-text.ts';
import type { JSFunction } from '../document/page.ts';

const OPTIONS: Options = { ecmaVersion: 'latest', preserveParens: true };

/** Code that we cannot take. The message says why, and quotes it. */
export class CodeError extends Error {}

/** The syntax tree of exactly one expression, or nothing if there are only comments. */
export function parseExpression(code: string): Expression | undefined {
  try {
    if (isBlank(code)) return undefined;
    const tree = parseExpressionAt(code, 0, OPTIONS);
    if (isBlank(code.slice(tree.end).replace(/^\s*;/, ''))) return tree;
    throw Object.assign(new SyntaxError('Expected one expression, but more follows'), { pos: tree.end });
  } catch (error) {
    const { pos = 0 } = error as { pos?: number };
    const near = clip(plainText(code.slice(Math.max(0, pos - 30), pos + 60)), 70);
    throw new CodeError(`invalid JavaScript near \`${near}\`: ${messageOf(error).replace(/ \(\d+:\d+\)$/, '')}.`);
  }
}

export function unwrap(tree: Expression): Expression {
  return tree.type === 'ParenthesizedExpression' ? unwrap(tree.expression) : tree;
}

export function isFunctionTree(tree: Expression): boolean {
  return tree.type === 'FunctionExpression' || tree.type === 'ArrowFunctionExpression';
}

/** What is wrong with the syntax of an expression or function, if anything. */
export function syntaxFault(code: string): string | undefined {
  try {
    return parseExpression(code) ? undefined : 'the code is empty.';
  } catch (error) {
    return messageOf(error);
  }
}

/** The function that some text spells, also when it is written as a method: `save() { … }`. */
export function readFunction(text: string): JSFunction | undefined {
  for (const code of [text.trim(), text.trim().replace(/^(async\s+)?/, '$1function ')]) {
    const tree = syntaxFault(code) ? undefined : parseExpression(code);
    if (tree && isFunctionTree(unwrap(tree))) return { type: 'JSFunction', value: code.slice(tree.start, tree.end) };
  }
  return undefined;
}

function isBlank(code: string): boolean {
  return tokenizer(code, OPTIONS).getToken().type === tokTypes.eof;
}
