import { valueAt, withValueAt } from '@mortise/agent/documents';
import type { Reference } from './code.ts';

/** What expressions can see: `input`, and each node's output under its id. */
export type Values = ReadonlyMap<string, unknown>;

/** How far a reference leads through data that exists, and what is there. */
export function follow({ name, steps }: Reference, values: Values): { path: string[]; value: unknown } {
  const path = [name];
  let value = values.get(name);
  for (const step of steps) {
    const key = typeof step === 'string' ? step : lookUp(step, values);
    const inner = isKey(key) ? valueAt(value, [key]) : undefined;
    if (inner === undefined) break;
    path.push(String(key));
    value = inner;
  }
  return { path, value };
}

/** Nothing, unless the whole path exists. */
export function lookUp(reference: Reference, values: Values): unknown {
  const { path, value } = follow(reference, values);
  return path.length > reference.steps.length ? value : undefined;
}

/**
 * Only the parts of `values` that the references reach. A sandbox and a child job each get a copy, so without this
 * every pass of a loop would pay for the whole list.
 */
export function select(references: readonly Reference[], values: Values): Record<string, unknown> {
  const copies = new WeakSet<object>();
  let selected: Record<string, unknown> = {};
  const found = references.map((reference) => reach(reference, values));
  // Longest first, so that a whole value replaces the parts of it that were picked.
  for (const { path, value } of found.sort((a, b) => b.path.length - a.path.length)) {
    selected = withValueAt(selected, path, value, copies);
  }
  return selected;
}

/** A method, or a key that is not yet known, needs its whole object. A key that is absent needs none of it. */
function reach(reference: Reference, values: Values): { path: string[]; value: unknown } {
  const { path, value } = follow(reference, values);
  const step = reference.steps[path.length - 1];
  const key = typeof step === 'object' ? lookUp(step, values) : step;
  const isAbsent = isKey(key) && typeof value === 'object' && value !== null && !(key in value);
  return isAbsent ? { path: [...path, String(key)], value: undefined } : { path, value };
}

function isKey(key: unknown): key is string | number {
  return typeof key === 'string' || typeof key === 'number';
}
