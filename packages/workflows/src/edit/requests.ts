import { isRecord, listOperations, mapValues, offer, Refusal, toList } from '@mortise/agent/documents';
import { jsonFault } from '../document/shape.ts';
import { limits, OUT_PORT } from '../document/workflow.ts';

export { Refusal };

/** An operation as people and models write it. In `fields`, `null` deletes. */
export interface EditRequest {
  op: 'add' | 'set' | 'remove';
  id: string;
  /** `node` or `node.port`: the wire that leads to a new node. */
  after?: string;
  fields: Record<string, unknown>;
}

const OPS = ['add', 'set', 'remove'] as const;

export function operationsIn(ops: unknown): unknown[] {
  return listOperations(ops, limits.operations, jsonFault);
}

export function readRequest(operation: unknown): EditRequest {
  if (!isRecord(operation)) throw new Refusal('an operation is an object with "op" and "id".');
  const { op: name, id, after, next, ...fields } = operation;
  const op = OPS.find((known) => known === name);
  if (!op) throw new Refusal(`"op" cannot be ${JSON.stringify(name)}. ${offer(String(name), OPS)}`);
  if (typeof id !== 'string') throw new Refusal(`${op} needs "id".`);
  if (after && op !== 'add') throw new Refusal('only add takes "after". Set "next" on the node before.');
  // A model that fills in every field that it does not need with null means none of its nulls.
  const isPadded = [fields.type, fields.settings, next, after].includes(null);
  const given = Object.entries({ ...fields, next: readNext(next) }).filter(
    ([, value]) => value !== undefined && !(isPadded && value === null),
  );
  return { op, id, after: after ? String(after) : undefined, fields: Object.fromEntries(given) };
}

/** A lone id stands for a list of it, and a list for the `out` port. */
function readNext(next: unknown): Record<string, unknown> | undefined {
  if (next === undefined || next === null) return undefined;
  return mapValues(isRecord(next) ? next : { [OUT_PORT]: next }, (ids) => (ids === null ? null : toList(ids)));
}
