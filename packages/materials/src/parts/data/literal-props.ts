import type { Grant, Where } from '@mortise/pages';

// Grants are worked out from stored props, in which code is an object with a `type` and its source as `value`.

export function literalText(value: unknown): string | undefined {
  return typeof value === 'string' && value ? value : undefined;
}

export function literalNames(value: unknown): string[] | undefined {
  return Array.isArray(value) && value.every((item) => typeof item === 'string') ? value : undefined;
}

function hasCode(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return ('type' in value && 'value' in value) || Object.values(value).some(hasCode);
}

/** A `where` prop as the conditions that are fixed, and the fields whose conditions code computes. */
export function splitWhere(value: unknown): { where: Grant['where']; computed: string[] } {
  const isObject = typeof value === 'object' && value !== null;
  const entries = isObject && !('type' in value && value.type === 'JSExpression') ? Object.entries(value) : [];
  return {
    where: activeWhere(Object.fromEntries(entries.filter(([, condition]) => !hasCode(condition)))),
    computed: entries.filter(([, condition]) => hasCode(condition)).map(([name]) => name),
  };
}

/** Without its blank conditions, so that a filter bound to an empty Field lets every row through. */
export function activeWhere(value: unknown): Where | undefined {
  const entries = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  const active = entries.filter(([, condition]) => condition !== undefined && condition !== '');
  return active.length > 0 ? Object.fromEntries(active) : undefined;
}
