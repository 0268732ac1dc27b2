import { isRecord } from '../document/json.ts';
import { cellOf, findField, readCell, type StoredRow } from './cells.ts';
import type { Where } from './data-request.ts';
import { type Cell, DataRefused, ROW_FIELDS, type TableField, type TableSchema, titleOf } from './table.ts';

/** One comparison, with a value of the field's own type. An empty cell lies within no bounds. */
export interface Filter {
  field: TableField;
  is: '=' | '>=' | '<=';
  value: Cell;
}

export function readFilters(table: TableSchema, where: Where = {}): Filter[] {
  return Object.entries(where).flatMap(([name, wanted]): Filter[] => {
    const field = findColumn(table, name);
    if (wanted === undefined) return [];
    if (!isRecord(wanted)) return [{ field, is: '=', value: readOperand(field, wanted) }];
    const { min, max, ...others } = wanted;
    if (Object.keys(others).length > 0 || field.type === 'checkbox') {
      throw new DataRefused('invalid', `A filter on ${name} is a value, or { min, max } for a number or a date.`);
    }
    const bounds: Filter[] = [
      { field, is: '>=', value: readOperand(field, min) },
      { field, is: '<=', value: readOperand(field, max) },
    ];
    return bounds.filter(({ value }) => value !== null);
  });
}

export function matches(row: StoredRow, filters: readonly Filter[]): boolean {
  return filters.every(({ field, is, value }) => {
    const cell = cellOf(row, field);
    if (is === '=') return cell === value;
    return cell !== null && value !== null && (is === '>=' ? cell >= value : cell <= value);
  });
}

/** A field, `id` or `createdAt`. */
export function findColumn(table: TableSchema, name: string): TableField {
  return ROW_FIELDS.find((field) => field.name === name) ?? findField(table, name);
}

export function holdsText({ type }: TableField): boolean {
  return type !== 'number' && type !== 'checkbox' && type !== 'date';
}

function readOperand(field: TableField, value: unknown): Cell {
  const reading = readCell(field, value);
  // Half an email address is no fault in a filter. It only matches nothing.
  const { cell, fault } = reading.fault && holdsText(field) ? readCell({ ...field, type: 'text' }, value) : reading;
  if (fault !== undefined) throw new DataRefused('invalid', `A filter on ${titleOf(field)} ${fault}.`);
  return cell;
}
