import { isRecord, walkJson } from './json.ts';

/** Input past one of these is refused at once. Below them, time and memory grow linearly. */
export const limits = {
  /** Nodes in a page. */
  nodes: 50_000,
  /** Levels of nodes, one inside another. */
  depth: 100,
  /** Levels of arrays and objects in a file or a batch. */
  jsonDepth: 500,
  /** Operations in a batch. */
  operations: 5_000,
  /** Characters of markup in one operation. */
  markupLength: 4_000_000,
  /** Characters in a page file. */
  fileLength: 50_000_000,
} as const;

/** Why some JSON from outside cannot go into a page, if it cannot. */
export function jsonFault(json: unknown): string | undefined {
  for (const { value, depth } of walkJson(json)) {
    if (depth > limits.jsonDepth) return `values are nested more than ${limits.jsonDepth} levels deep.`;
    if (isRecord(value) && Object.hasOwn(value, '__proto__')) return '"__proto__" cannot be a key.';
  }
  return undefined;
}
