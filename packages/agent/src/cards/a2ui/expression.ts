import { toText } from './coerce.ts';
import type { CardFunction } from './functions.ts';
import { type Path, toPath, valueAt } from './pointer.ts';

/** A value of a template once it has been read, whichever version it was written in. */
export type Expression = { /** It was a whole `${…}`. */ interpolated?: true } & (
  | { is: 'literal'; value: unknown }
  | { is: 'binding'; pointer: string }
  | { is: 'call'; callee: CardFunction; args: Expression }
  | { is: 'text' | 'list'; parts: Expression[] }
  | { is: 'record'; fields: [string, Expression][] }
);

export interface Scope {
  data: unknown;
  locale: string;
  /** Within a list's template: where the current item is in the data, and its place in the list. */
  base: Path;
  index?: number;
  onRead?(pointer: string, found: boolean): void;
}

export function evaluate(expression: Expression, scope: Scope): unknown {
  switch (expression.is) {
    case 'literal':
      return expression.value;
    case 'binding': {
      const value = valueAt(scope.data, toPath(expression.pointer, scope.base));
      scope.onRead?.(expression.pointer, value !== undefined);
      return value;
    }
    case 'call':
      return expression.callee.run(evaluate(expression.args, scope) as Record<string, unknown>, scope);
    case 'text':
      return expression.parts.map((part) => toText(evaluate(part, scope))).join('');
    case 'list':
      return expression.parts.map((part) => evaluate(part, scope));
    case 'record':
      return Object.fromEntries(expression.fields.map(([name, field]) => [name, evaluate(field, scope)]));
  }
}
