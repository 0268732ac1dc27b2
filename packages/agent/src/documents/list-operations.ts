import { messageOf } from '../errors.ts';
import { toList } from './json.ts';

/** Why an operation cannot go on. */
export class Refusal extends Error {}

/** The operations of a batch, still unread. One on its own, and a list as JSON text, count too. */
export function listOperations(
  ops: unknown,
  most: number,
  jsonFault: (json: unknown) => string | undefined,
): unknown[] {
  const list = toList(typeof ops === 'string' ? parseOperations(ops) : ops);
  if (list.length === 0) throw new Refusal('ops must be a list of operations, such as [{"op":"remove","id":"a1"}].');
  if (list.length > most) throw new Refusal(`A batch holds at most ${most} operations.`);
  const fault = jsonFault(list);
  if (fault) throw new Refusal(`In ops, ${fault}`);
  return list;
}

function parseOperations(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Refusal(`ops must be a list, and this text is not one: ${messageOf(error)}`);
  }
}
