import { messageOf } from '@mortise/agent';
import { isRecord, mapValues, offer, toList } from '@mortise/agent/documents';
import { jsonFault } from '../document/shape.ts';
import { limits, OUT_PORT } from '../document/workflow.ts';

/** Why an operation cannot go on. */
export class Refusal extends Error {}

/** An operation as people and models write it. In `fields`, `null` deletes. */
export interface EditRequest {
  op: 'add' | 'set' | 'remove';
  id: string;
  /** `node` or `node.port`: the wire that leads to a new node. */
  after?: string;
  fields: Record<string, unknown>;
}

const OPS = ['add', 'set', 'remove'] as const;

/** The operations of a batch, still unread. One on its own, and a list as JSON text, count too. */
export function listOperations(ops: unknown): unknown[] {
  const list = toList(typeof ops === 'string' ? parseOperations(ops) : ops);
  if (list.length === 0) throw new Refusal('ops must be a list of operations, such as [{"op":"remove","id":"save"}].');
  if (list.length > limits.operations) throw new Refusal(`A batch holds at most ${limits.operations} operations.`);
  const fault = jsonFault(list);
  if (fault) throw new Refusal(`In ops, ${fault}`);
  return list;
}

function parseOperations(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Refusal(`ops is text, and not JSON: ${messageOf(error)}`);
  }
}

export function readRequest(operation: unknown): EditRequest {
  if (!isRecord(operation)) throw new Refusal('an operation is an object with "op" and "id".');
  const { op: name, id, after, next, ...fields } = operation;
  const op = OPS.find((known) => known === name);
  if (!op) throw new Refusal(`"op" cannot be ${JSON.stringify(name)}. ${offer(String(name), OPS)}`);
  if (typeof id !== 'string') throw new Refusal(`${op} needs "id".`);
  if (after && op !== 'add') throw new Refusal('only add takes "after". Set "next" on the node before.');
  const given = Object.entries({ ...fields, next: readNext(next) }).filter(([, value]) => value !== undefined);
  return { op, id, after: after ? String(after) : undefined, fields: Object.fromEntries(given) };
}

/** A lone id stands for a list of it, and a list for the `out` port. */
function readNext(next: unknown): Record<string, unknown> | undefined {
  if (next === undefined || next === null) return undefined;
  return mapValues(isRecord(next) ? next : { [OUT_PORT]: next }, (ids) => (ids === null ? null : toList(ids)));
}
