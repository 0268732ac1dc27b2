import {
  type Filter,
  fold,
  type Group,
  type GroupQuery,
  type RowQuery,
  type StoredRow,
  type TableField,
  tableLimits,
} from '@mortise/pages';
import { type RawBuilder, type SelectQueryBuilder, sql } from 'kysely';
import type { Tables } from '../store/tables.ts';

// All of this is SQL that SQLite and PostgreSQL read alike.

/** The rows of one table. */
export type Rows = SelectQueryBuilder<Tables, 'data_rows', object>;

/** As many as a cell can hold. */
const DIGITS = 15;

export async function readRows(rows: Rows): Promise<StoredRow[]> {
  const found = await rows
    .select(['id', 'created_at as createdAt', sql<string>`cast(cells as text)`.as('cells')])
    .execute();
  return found.map(({ id, createdAt, cells }) => ({ id, createdAt, cells: JSON.parse(cells) }));
}

export async function listRows(
  all: Rows,
  count: number,
  query: RowQuery,
): Promise<{ rows: StoredRow[]; total: number }> {
  const { filters, search, sort, descending, offset, limit } = query;
  const conditions = [...filters.map(passes), ...search.words.map((word) => holds(search.fields, fold(word)))];
  const found = conditions.reduce((rows, condition) => rows.where(condition), all);
  const direction = sql.raw(descending ? 'desc' : 'asc');
  const order = sort.name === 'id' ? sql`id ${direction}` : sql`${cell(sort, 'folded')} ${direction} nulls last, id`;
  // Only ids are sorted, since a sort of whole rows copies every one that comes before the page.
  const page = found.select('id').orderBy(order).limit(limit).offset(offset);
  const rows = await readRows(all.where('id', 'in', page).orderBy(order));
  if (conditions.length === 0) return { rows, total: count };
  if (rows.length < limit && (rows.length > 0 || offset === 0)) return { rows, total: offset + rows.length };
  const { total } = await found.select(sql`count(*)`.as('total')).executeTakeFirstOrThrow();
  return { rows, total: Number(total) };
}

export async function groupRows(all: Rows, { filters, measure, field, by, keyLength }: GroupQuery): Promise<Group[]> {
  const number = field && measure !== 'count' ? cell(field) : undefined;
  const isTotal = number !== undefined && (measure === 'sum' || measure === 'average');
  // PostgreSQL adds decimals exactly, and SQLite adds floats with compensation.
  const term = field?.type === 'number' ? sql`cast(${text('cells', field.name)} as numeric) * 1.0` : number;
  const figure = isTotal ? sql`sum(${term})` : number ? sql`${sql.raw(measure)}(${number})` : sql`count(*)`;
  const scale = isTotal ? sql`max(abs(${number}))` : sql`0`;
  const count = isTotal && measure === 'average' ? sql`count(${number})` : sql`1`;
  const key = !by ? sql`null` : keyLength ? sql`substr(${cell(by)}, 1, ${sql.lit(keyLength)})` : cell(by);
  const groups = await filters
    .reduce((rows, filter) => rows.where(passes(filter)), all)
    .select([key.as('key'), figure.as('value'), scale.as('scale'), count.as('count')])
    .$if(by !== undefined, (rows) => rows.groupBy(sql`1`).orderBy(sql`1 nulls last`))
    .limit(tableLimits.groups + 1)
    .execute();
  return groups.map(({ key, value, scale, count }) => ({
    key: by?.type === 'checkbox' ? Boolean(key) : (key as Group['key']),
    value: value === null && measure !== 'sum' ? null : withoutNoise(Number(value), Number(scale)) / Number(count),
  }));
}

/** Drops the digits of a sum that lie beyond the precision of its largest term, where the two databases differ. */
function withoutNoise(sum: number, largest: number): number {
  if (largest === 0 || Number.isSafeInteger(sum)) return sum;
  const digitsBefore = (number: number): number => Math.floor(Math.log10(Math.abs(number)));
  const digits = DIGITS - Math.max(digitsBefore(largest) - digitsBefore(sum), 0);
  return digits < 1 ? 0 : Number(sum.toPrecision(digits));
}

function cell({ name, type }: TableField, column: 'cells' | 'folded' = 'cells'): RawBuilder<unknown> {
  if (name === 'id') return sql`id`;
  if (name === 'createdAt') return sql`substr(created_at, 1, 10)`;
  if (type === 'checkbox') return sql`(case when ${text('cells', name)} is null then 0 else 1 end)`;
  return type === 'number'
    ? sql`cast(${text('cells', name)} as double precision)`
    : sql`${text(column, name)} collate "binary"`;
}

function text(column: 'cells' | 'folded', name: string): RawBuilder<string> {
  return sql`(${sql.ref(column)} ->> cast(${name} as text))`;
}

function passes({ field, is, value }: Filter): RawBuilder<boolean> {
  if (value === null) return sql`${cell(field)} is null`;
  const operand = typeof value === 'string' ? value : sql`cast(${Number(value)} as double precision)`;
  return sql`${cell(field)} ${sql.raw(is)} ${operand}`;
}

function holds(fields: TableField[], word: string): RawBuilder<boolean> {
  const like = (subject: RawBuilder<string>, part: string): RawBuilder<boolean> =>
    sql`${subject} like ${`%${part.replace(/[!%_]/g, '!$&')}%`} escape '!'`;
  const inField = [sql`1 = 0`, ...fields.map(({ name }) => like(text('folded', name), word))];
  // Most rows are ruled out by their JSON as it stands, which saves parsing it.
  const inRow = like(sql`cast(folded as text)`, JSON.stringify(word).slice(1, -1));
  return sql`(${inRow} and (${sql.join(inField, sql` or `)}))`;
}
