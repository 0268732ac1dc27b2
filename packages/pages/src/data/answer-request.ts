import { findField, quote, readCells, type StoredRow, showRow } from './cells.ts';
import { grantsFor } from './choose-grant.ts';
import type { DataAnswers, DataRequest, Grant, Summary } from './data-request.ts';
import { type Filter, findColumn, matches, readFilters } from './filters.ts';
import { type Cells, DataRefused, ROW_FIELDS, type TableField, type TableSchema, tableLimits } from './table.ts';

export interface RowQuery {
  filters: Filter[];
  /** Each word must occur in one of the fields. */
  search: { words: string[]; fields: TableField[] };
  /** Empty cells come last either way, and ties keep the order in which the rows were added. */
  sort: TableField;
  descending: boolean;
  offset: number;
  limit: number;
}

export interface GroupQuery {
  filters: Filter[];
  measure: Summary['measure'];
  field?: TableField;
  by?: TableField;
  /** How many characters of a date its group has in common. */
  keyLength?: number;
}

export type Group = DataAnswers['summarise']['groups'][number];

/** Where rows are kept. Everything that it is given has been checked. */
export interface RowSource {
  list(table: TableSchema, query: RowQuery): Promise<{ rows: StoredRow[]; total: number }>;
  /** In the order of their keys, the empty one last. It may stop once it has more than `tableLimits.groups`. */
  summarise(table: TableSchema, query: GroupQuery): Promise<Group[]>;
  find(table: TableSchema, id: string): Promise<StoredRow | undefined>;
  add(table: TableSchema, cells: Cells): Promise<number>;
  /** No cells removes the row. */
  change(table: TableSchema, row: StoredRow, cells?: Cells): Promise<void>;
}

type Request<Verb> = Extract<DataRequest, { verb: Verb }>;

const DEFAULT_ROWS = 100;
const MOST_WORDS = 8;
const KEY_LENGTHS = { year: 4, month: 7, day: 10 };

/** Every verb on every field and row of a table. */
export function fullGrants(table: string): Grant[] {
  return (['list', 'add', 'update', 'remove'] as const).map((verb) => ({ table, verb }));
}

/** Answers a request as far as the grants allow, or throws `DataRefused`. `table` is absent if there is no such table. */
export async function answerRequest(
  source: RowSource,
  table: TableSchema | undefined,
  request: DataRequest,
  allGrants: readonly Grant[],
): Promise<DataAnswers[DataRequest['verb']]> {
  const grants = allGrants.filter((grant) => grant.table === request.table);
  if (!table || grants.length === 0) {
    throw new DataRefused('forbidden', `There is no table ${quote(request.table)} that this page may use.`);
  }
  if (request.verb === 'describe') {
    return { name: table.name, fields: table.fields.filter((field) => grants.some((grant) => covers(grant, field))) };
  }
  const allowing = grantsFor(request, grants);
  switch (request.verb) {
    case 'list':
      return list(source, table, request, allowing[0]);
    case 'summarise':
      return summarise(source, table, request, allowing[0]);
    case 'add': {
      const id = await source.add(table, newCells(table, request.values, allowing));
      return { id: grants.some(({ verb }) => verb === 'list') ? String(id) : '' };
    }
    case 'update':
    case 'remove':
      await change(source, table, request, allowing);
      return { id: request.id };
  }
}

async function list(
  source: RowSource,
  table: TableSchema,
  request: Request<'list'>,
  grant: Grant,
): Promise<DataAnswers['list']> {
  const asked = request.fields?.map((name) => findColumn(table, name));
  const fields = table.fields.filter((field) => asked?.includes(field) ?? covers(grant, field));
  const query = readRowQuery(table, request, fields);
  const filters = [...readFilters(table, grant.where), ...query.filters];
  const { rows, total } = await source.list(table, { ...query, filters });
  return { rows: rows.map((row) => showRow(row, fields)), total };
}

export function readRowQuery(
  table: TableSchema,
  { where, search = '', sort, descending = false, offset = 0, limit = DEFAULT_ROWS }: Partial<Request<'list'>>,
  searched: TableField[],
): RowQuery {
  if (limit > tableLimits.rowsListed) {
    throw new DataRefused('too_large', `limit can be ${tableLimits.rowsListed} at most. Use offset to get the rest.`);
  }
  const words = search.split(/\s+/).filter(Boolean);
  if (words.length > MOST_WORDS) words.push(words.splice(MOST_WORDS - 1).join(' '));
  return {
    filters: readFilters(table, where),
    search: { words, fields: searched.filter(({ type }) => type !== 'checkbox') },
    sort: findColumn(table, !sort || sort === 'createdAt' ? 'id' : sort),
    ...{ descending, offset, limit },
  };
}

async function summarise(
  source: RowSource,
  table: TableSchema,
  request: Request<'summarise'>,
  grant: Grant,
): Promise<DataAnswers['summarise']> {
  const groups = await source.summarise(table, {
    ...readSummary(table, request),
    filters: [...readFilters(table, grant.where), ...readFilters(table, request.where)],
  });
  if (groups.length <= tableLimits.groups) return { groups };
  throw new DataRefused(
    'too_large',
    `${request.by} has more than ${tableLimits.groups} different values. Group by another field, or a longer period.`,
  );
}

export function readSummary(table: TableSchema, summary: Summary): Omit<GroupQuery, 'filters'> {
  const { measure, period } = summary;
  const field = measure === 'count' || summary.field === undefined ? undefined : findField(table, summary.field);
  if (measure !== 'count' && field?.type !== 'number') {
    const numbers = table.fields.filter(({ type }) => type === 'number').map(({ name }) => name);
    throw new DataRefused(
      'invalid',
      `${measure} needs a number field of ${table.name}: ${numbers.join(', ') || 'none'}.`,
    );
  }
  const by = summary.by === undefined ? undefined : findColumn(table, summary.by);
  return { measure, field, by, keyLength: period && by?.type === 'date' ? KEY_LENGTHS[period] : undefined };
}

/** A new row takes the values that its grant is limited to, and must lie within the grant's bounds. */
function newCells(table: TableSchema, values: Cells, grants: Grant[]): Cells {
  for (const grant of grants) {
    const filters = readFilters(table, grant.where);
    const fixed = filters.filter(({ is, field }) => is === '=' && !ROW_FIELDS.includes(field));
    const given = { ...Object.fromEntries(fixed.map(({ field, value }) => [field.name, value])), ...values };
    // A field that became required after the page was published must not turn its visitors away.
    const fields = table.fields.map((field) => (covers(grant, field) ? field : { ...field, required: false }));
    const cells = readCells({ ...table, fields }, given, 'new');
    if (matches({ id: 0, createdAt: new Date().toISOString(), cells }, filters)) return cells;
  }
  throw outOfReach(table);
}

async function change(
  source: RowSource,
  table: TableSchema,
  request: Request<'update' | 'remove'>,
  grants: Grant[],
): Promise<void> {
  const cells = request.verb === 'update' ? readCells(table, request.values, 'changed') : undefined;
  const row = await source.find(table, request.id);
  const reaching = grants
    .map(({ where }) => readFilters(table, where))
    .filter((filters) => row && matches(row, filters));
  if (!row || reaching.length === 0) throw noSuchRow(table, request.id);
  const changed = { ...row, cells: { ...row.cells, ...cells } };
  if (!reaching.some((filters) => matches(changed, filters))) throw outOfReach(table);
  await source.change(table, row, cells);
}

export function noSuchRow({ name }: TableSchema, id: string): DataRefused {
  return new DataRefused('missing', `The table ${name} has no row ${quote(id)}. It may have been removed.`);
}

function outOfReach({ name }: TableSchema): DataRefused {
  return new DataRefused('forbidden', `This page may not write a row with these values to the table ${name}.`);
}

function covers({ fields, summary }: Grant, { name }: TableField): boolean {
  return summary ? name === summary.field || name === summary.by : (fields?.includes(name) ?? true);
}
