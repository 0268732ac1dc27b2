import { own, sameJson } from '../document/json.ts';
import { quote } from './cells.ts';
import type { DataRequest, Grant, Summary, Where } from './data-request.ts';
import { DataRefused, ROW_FIELDS } from './table.ts';

type Action = Exclude<DataRequest, { verb: 'describe' }>;

const DOING: Record<Action['verb'], string> = {
  list: 'read the rows of',
  summarise: 'ask for this summary of',
  add: 'add rows to',
  update: 'change rows of',
  remove: 'remove rows from',
};

/**
 * The grants that each allow the whole of a request, the best fit first. Grants never add up: one's fields with
 * another's rows would be more than either gave. A refusal tells nothing of what the table holds.
 */
export function grantsFor(request: Action, grants: readonly Grant[]): [Grant, ...Grant[]] {
  const ofVerb = grants.filter((grant) => hasVerb(grant, request));
  const where = ('where' in request && request.where) || {};
  const isAskedFor = (grant: Grant): number => Number(beyond(grant.where ?? {}, where).length === 0);
  const [best, ...others] = ofVerb
    .filter((grant) => ungranted(request, grant).length === 0)
    .sort((a, b) => isAskedFor(b) - isAskedFor(a) || breadth(b) - breadth(a));
  if (best) return [best, ...others];

  const [field] = ofVerb[0] ? ungranted(request, ofVerb[0]) : [];
  const doing = field === undefined ? DOING[request.verb] : `use the field ${quote(field)} of`;
  throw new DataRefused('forbidden', `This page may not ${doing} the table ${request.table}.`);
}

function hasVerb(grant: Grant, request: Action): boolean {
  if (request.verb !== 'summarise') return grant.verb === request.verb;
  // Whoever may read rows could work out any summary of them.
  if (grant.verb === 'list') return true;
  return grant.verb === 'summarise' && (!grant.summary || sameSummary(grant.summary, request));
}

function ungranted(request: Action, grant: Grant): string[] {
  const outside = (names: (string | undefined)[]): string[] =>
    names.filter((name) => name !== undefined).filter((name) => !(grant.fields?.includes(name) ?? true));
  const unreadable = (names: (string | undefined)[]): string[] =>
    outside(names).filter((name) => !ROW_FIELDS.some((field) => field.name === name));

  switch (request.verb) {
    case 'list':
      return unreadable([...(request.fields ?? []), request.sort, ...beyond(request.where, grant.where)]);
    case 'summarise': {
      const narrowing = beyond(request.where, grant.where);
      // A total that can be narrowed to one row is that row's value.
      if (grant.summary) return narrowing.filter((name) => !grant.narrowBy?.includes(name));
      return unreadable([request.field, request.by, ...narrowing]);
    }
    case 'add':
    case 'update':
      return outside(beyond(request.values, grant.where));
    case 'remove':
      return [];
  }
}

/** The fields of which `where` says something that `given` does not. */
function beyond(where: Where | undefined, given: Where | undefined): string[] {
  return Object.entries(where ?? {}).flatMap(([name, wanted]) =>
    wanted === undefined || sameJson(wanted, own(given, name)) ? [] : name,
  );
}

function sameSummary(a: Summary, b: Summary): boolean {
  return a.measure === b.measure && a.field === b.field && a.by === b.by && a.period === b.period;
}

/** Of two grants with the same fields, the one with fewer conditions reaches more. */
function breadth({ fields, where = {} }: Grant): number {
  return (fields?.length ?? Number.MAX_SAFE_INTEGER) - Object.keys(where).length / 1000;
}
