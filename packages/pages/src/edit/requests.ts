import { listOperations, offer, Refusal } from '@mortise/agent/documents';
import { show } from '../catalog/check-value.ts';
import { isEmptyRecord, isRecord, own } from '../document/json.ts';
import { jsonFault, limits } from '../document/limits.ts';
import { PAGE_GROUPS } from '../document/operations.ts';

export { Refusal };

export interface Place {
  parent?: string;
  before?: string;
  after?: string;
}

/** An operation as people and models write it. `fields` holds what is checked against the page and the catalog. */
export type EditRequest =
  | ({ op: 'insert'; markup: unknown } & Place)
  | { op: 'replace'; id: string; markup: unknown }
  | ({ op: 'move'; id: string } & Place)
  | { op: 'remove'; id: string }
  | { op: 'set'; id: string; fields: Record<string, unknown> }
  | { op: 'page'; fields: Record<string, unknown> };

const PLACE = ['parent', 'before', 'after'];
const FIELDS = {
  insert: ['markup', ...PLACE],
  set: ['id', 'props', 'text', 'loop', 'loopArgs', 'condition'],
  replace: ['id', 'markup'],
  move: ['id', ...PLACE],
  remove: ['id'],
  page: [...PAGE_GROUPS, 'css', 'addCss'],
};
const ALL_FIELDS: string[] = Object.values(FIELDS).flat();
const OP_SYNONYMS: Record<string, string> = { add: 'insert', append: 'insert', update: 'set', delete: 'remove' };
const FIELD_SYNONYMS: Record<string, string> = { nodeId: 'id', parentId: 'parent' };
/** In these, `null` deletes. Anywhere else it is how some models leave a field out. */
const DELETABLE = { set: ['text', 'loop', 'loopArgs', 'condition'], page: ['css'] };
/** These operations need one field or more, whichever it is. */
const WANTED = {
  set: 'props, text, loop or condition',
  page: 'theme, state, methods, lifeCycles, dataSource, css or addCss',
};

export function operationsIn(ops: unknown): unknown[] {
  return listOperations(ops, limits.operations, jsonFault);
}

export function readRequest(operation: unknown): EditRequest {
  if (!isRecord(operation)) throw new Refusal(`an operation is an object with "op", not ${show(operation)}.`);
  const name = own(OP_SYNONYMS, String(operation.op)) ?? String(operation.op);
  const known = own<readonly string[]>(FIELDS, name);
  if (!known) throw new Refusal(`"op" cannot be ${show(operation.op)}. ${offer(name, Object.keys(FIELDS))}`);

  // A model that fills in every field that it does not need with null means none of its nulls.
  const deletable = own(DELETABLE, name) ?? [];
  const isPadded = Object.entries(operation).some(
    ([field, value]) => value === null && ALL_FIELDS.includes(field) && !deletable.includes(field),
  );
  const fields: Record<string, unknown> = {};
  for (const [given, value] of Object.entries(operation)) {
    const field = own(FIELD_SYNONYMS, given) ?? given;
    const isBlank = value === null || (value === '' && !['text', 'css'].includes(field));
    if (field === 'op' || value === undefined || (isBlank && (isPadded || !deletable.includes(field)))) continue;
    // In `set`, a stray field may be a prop, and only the node can tell.
    if (!known.includes(field) && name !== 'set' && !(name === 'page' && field === 'id')) {
      const hint = field === 'id' ? 'A new node gets its id in the markup. ' : '';
      throw new Refusal(`${name} has no field "${field}". ${hint}${offer(field, known)}`);
    }
    fields[field] = field === 'id' || PLACE.includes(field) ? readId(field, value) : value;
  }
  const missing = ['id', 'markup'].find((field) => known.includes(field) && fields[field] === undefined);
  if (missing) throw new Refusal(`${name} needs "${missing}".`);

  const { id, ...rest } = fields;
  const wanted = own(WANTED, name);
  if (wanted && Object.values(rest).every(isEmptyRecord)) throw new Refusal(`${name} needs ${wanted}.`);
  return (name === 'set' || name === 'page' ? { op: name, id, fields: rest } : { op: name, ...fields }) as EditRequest;
}

function readId(field: string, value: unknown): string {
  if (typeof value === 'string' || typeof value === 'number') return String(value);
  throw new Refusal(`"${field}" must be one node's id, not ${show(value)}.`);
}
