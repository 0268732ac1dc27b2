import { clip, isRecord, offer, own, walkJson } from '@mortise/agent/documents';
import { limits } from './workflow.ts';

type Rule = [expected: string, holds: (value: unknown) => boolean];

const isText = (value: unknown): value is string => typeof value === 'string';
const isWithin = (value: unknown, min: number, max: number): boolean =>
  typeof value === 'number' && value >= min && value <= max;
const YEAR = 365 * 86_400;

const FIELDS: Record<string, Rule> = {
  id: ['up to 64 letters, digits and underscores, starting with a letter', isName],
  type: ['text', isText],
  name: ['text', isText],
  settings: ['an object', isRecord],
  next: [
    'lists of node ids by port, such as {"out":["save"]}',
    (next) => isRecord(next) && Object.values(next).every((ids) => Array.isArray(ids) && ids.every(isText)),
  ],
  retries: [
    `a whole number from 0 to ${limits.retries}`,
    (count) => Number.isInteger(count) && isWithin(count, 0, limits.retries),
  ],
  timeout: ['a number of seconds, at most a year', (seconds) => isWithin(seconds, 0.001, YEAR)],
  position: ['{x, y}', (at) => isRecord(at) && Number.isFinite(at.x) && Number.isFinite(at.y)],
};

function isName(id: unknown): boolean {
  return isText(id) && /^\p{L}[\p{L}\p{Nd}_]{0,63}$/u.test(id);
}

/** Why something from a file or a batch is not a `WorkflowNode`, if it is not. */
export function shapeFault(node: unknown): string | undefined {
  if (!isRecord(node)) return 'a node is an object with "id" and "type".';
  for (const field of new Set(['id', 'type', ...Object.keys(node)])) {
    const rule = own(FIELDS, field);
    if (!rule) return `a node has no field "${field}"; settings go in "settings". ${offer(field, Object.keys(FIELDS))}`;
    if (!rule[1](node[field]))
      return `"${field}" must be ${rule[0]}, not ${clip(JSON.stringify(node[field]) ?? 'absent', 80)}.`;
  }
  return undefined;
}

/** Why some JSON from outside cannot go into a workflow, if it cannot. */
export function jsonFault(json: unknown): string | undefined {
  for (const { depth } of walkJson(json)) {
    if (depth > limits.jsonDepth) return `values are nested more than ${limits.jsonDepth} levels deep.`;
  }
  return undefined;
}
