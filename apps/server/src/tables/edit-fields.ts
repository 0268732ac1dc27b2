import { isDeepStrictEqual } from 'node:util';
import {
  type Cell,
  DataRefused,
  fold,
  isBlank,
  quote,
  readCell,
  type StoredRow,
  type TableField,
  type TableSchema,
  tableLimits,
  titleOf,
} from '@mortise/pages';
import type { FieldEdit } from './operations.ts';
import { count, type FieldStep } from './steps.ts';
import type { TableBatch } from './table-batch.ts';

/** A field with only what its type has a use for. */
export function defineField(edit: FieldEdit, current?: TableField): TableField {
  const { name, label, required, options, currency, ...rest } = { ...current, ...edit };
  const type = rest.type ?? (options?.length ? 'select' : currency ? 'number' : 'text');
  return {
    name,
    ...(label && label !== name && { label }),
    type,
    ...(required && { required }),
    ...(type === 'select' && { options: [...new Set(options)] }),
    ...(type === 'number' && currency && { currency }),
  };
}

export function checkFields(fields: TableField[]): void {
  const refuse = (message: string): never => {
    throw new DataRefused('invalid', message);
  };
  if (fields.length === 0) refuse('A table needs a field. Add another first, or remove the table.');
  if (fields.length > tableLimits.fields) refuse(`A table can have ${tableLimits.fields} fields at most.`);
  // A CSV file's column is matched by either.
  const taken = new Set<string>();
  for (const field of fields) {
    for (const called of new Set([fold(field.name), fold(titleOf(field))])) {
      if (taken.has(called)) refuse(`Two fields are called ${quote(called)}. Give each its own name and label.`);
      taken.add(called);
    }
    const { length } = field.options ?? [''];
    if (length === 0 || length > tableLimits.options) {
      refuse(`${titleOf(field)} is a select, so it needs from 1 to ${tableLimits.options} options.`);
    }
  }
}

/** Adds a field, or changes one and converts its values. */
export async function alterField(
  batch: TableBatch,
  table: TableSchema,
  edit: FieldEdit,
  discard = false,
): Promise<void> {
  const from = table.fields.find(({ name }) => name === edit.name);
  const to = defineField(edit, from);
  if (isDeepStrictEqual(from, to)) return;
  const rows = from && changesValues(from, to) ? await batch.records.allRows(table.name) : [];
  // A field that turns into a select with no options given takes the values that it has.
  if (to.options?.length === 0)
    to.options = [...new Set(rows.flatMap(({ cells }) => cells[to.name] ?? []).map(String))];
  checkFields(from ? table.fields.map((field) => (field === from ? to : field)) : [...table.fields, to]);
  const at = from ? table.fields.indexOf(from) : table.fields.length;
  await batch.apply({
    kind: 'field',
    table: table.name,
    at,
    from: from ?? null,
    to,
    cells: convert(rows, to, to, discard),
  });
}

export async function dropField(
  batch: TableBatch,
  table: TableSchema,
  from: TableField,
  discard = false,
): Promise<void> {
  checkFields(table.fields.filter((field) => field !== from));
  const cells = convert(await batch.records.allRows(table.name), from, null, discard);
  await batch.apply({ kind: 'field', table: table.name, at: table.fields.indexOf(from), from, to: null, cells });
}

export function changesValues(from: TableField | null, to: TableField | null): boolean {
  return from?.type !== to?.type || Boolean(from?.options?.some((option) => !to?.options?.includes(option)));
}

/** A stored value as another field would store it, or nothing if that field cannot hold it. */
export function carryOver(value: Cell | undefined, field: TableField | null | undefined): Cell | undefined {
  if (isBlank(value)) return null;
  const cell = field ? readCell(field, value).cell : undefined;
  return cell === false ? null : cell;
}

function convert(rows: StoredRow[], field: TableField, to: TableField | null, discard: boolean): FieldStep['cells'] {
  const cells: FieldStep['cells'] = [];
  const lost: Cell[] = [];
  for (const row of rows) {
    const value = row.cells[field.name] ?? null;
    const converted = carryOver(value, to);
    if (converted === undefined) lost.push(value);
    if (converted !== value) cells.push([row.id, value, converted ?? null]);
  }
  if (lost.length === 0 || discard) return cells;
  const examples = [...new Set(lost)].slice(0, 3).map((value) => quote(String(value)));
  const which = `${count(lost.length, 'value')} of ${titleOf(field)}${to ? ' that the changed field cannot hold' : ''}`;
  throw new DataRefused('would_discard', `This would delete ${which}, such as ${examples.join(', ')}.`);
}
