import { isRecord } from '../document/json.ts';
import { isExpression, isFunction, isNode } from '../document/nodes.ts';

/** Every value inside a value, itself included, short of the nodes that it holds. */
export function* valuesIn(value: unknown): Generator<unknown> {
  if (isNode(value)) return;
  yield value;
  if (isExpression(value) || isFunction(value)) return;
  if (Array.isArray(value) || isRecord(value)) for (const inner of Object.values(value)) yield* valuesIn(inner);
}

/** The source of each expression and function in a value. */
export function codeIn(value: unknown): string[] {
  return [...valuesIn(value)].flatMap((inner) => (isExpression(inner) || isFunction(inner) ? inner.value : []));
}
