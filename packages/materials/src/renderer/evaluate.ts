import type { JSExpression, JSFunction } from '@mortise/pages';

/** The names that page code can use, bare or on `this`. A loop's scope inherits from the one around it. */
export type Scope = Record<string, unknown>;

const compiled = new WeakMap<object, (this: Scope) => unknown>();

/** Runs page code with the full power of the realm it is in, which is why pages are shown only in a sandboxed frame. */
export function evaluate(code: JSExpression | JSFunction, scope: Scope): unknown {
  let run = compiled.get(code);
  if (!run) {
    // The line break ends a trailing comment.
    run = new Function(`with (this) return (${code.value}\n);`) as (this: Scope) => unknown;
    compiled.set(code, run);
  }
  return run.call(scope);
}

export function extendScope(scope: Scope, names: readonly string[], values: readonly unknown[]): Scope {
  // Defined and not assigned, so that a loop variable may shadow a read-only name such as `state`.
  const own = names.map((name, position) => [name, { value: values[position], writable: true }]);
  return Object.create(scope, Object.fromEntries(own));
}

export function describeError(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
