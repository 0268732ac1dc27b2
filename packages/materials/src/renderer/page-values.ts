import type { JSExpression, JSFunction } from '@mortise/pages';

/** A node's place in the store. */
export interface NodeReference {
  type: 'NodeReference';
  key: string;
}

/** The objects in a page that stand for something else. */
export type TaggedValue =
  | JSExpression
  | JSFunction
  | NodeReference
  | { type: 'JSSlot'; value?: unknown; params?: string[] }
  | { type: 'i18n'; key?: string; [locale: string]: unknown };

const tags = new Set<unknown>(['JSExpression', 'JSFunction', 'NodeReference', 'JSSlot', 'i18n']);

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isTagged(value: unknown): value is TaggedValue {
  return isRecord(value) && tags.has(value.type);
}

/** Copies JSON, putting whatever `replace` returns in the place of each tagged value. */
export function mapTagged(value: unknown, replace: (tagged: TaggedValue) => unknown): unknown {
  if (isTagged(value)) return replace(value);
  if (Array.isArray(value)) return value.map((item) => mapTagged(item, replace));
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, mapTagged(item, replace)]));
}
