import { offer } from '@mortise/agent/documents';
import {
  type Cell,
  type Cells,
  DataRefused,
  type Row,
  type TableField,
  type TableSchema,
  tableLimits,
  titleOf,
} from './table.ts';

/** A value as its field holds it, or the end of a sentence that begins with the field's name. */
export type Reading = { cell: Cell; fault?: undefined } | { cell?: undefined; fault: string };

/** A row as it is kept: without its empty cells and unticked boxes. */
export interface StoredRow {
  id: number;
  createdAt: string;
  cells: Cells;
}

const NUMBER = /^[+-]?(?:(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?$/i;
const PHONE = /^\+\d{8,}$/;
const DATE = /^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?(?:[T ]00?:00(?::00(?:\.0+)?)?Z?)?$/;
const TICKED = /^(true|yes|y|1|checked|是|✓)$/i;
const UNTICKED = /^(false|no|n|0|unchecked|否)$/i;
const SHAPES = {
  email: { pattern: /^[^\s@]+@[^\s@.]+(\.[^\s@.]+)+$/, wanted: 'an email address' },
  url: { pattern: /^https?:\/\/\S+$/i, wanted: 'an address that starts with https:// or http://' },
  tel: { pattern: /^\+?[\s(]*\d[\d\s().-]{2,30}((ext\.?|x|#|转)\s?\d+)?$/i, wanted: 'a phone number' },
};

/** The one place where a value is checked. It takes text for any type, and never a reading that would lose something. */
export function readCell(field: TableField, value: unknown): Reading {
  if (typeof value === 'object' && value !== null) return { fault: 'must be one value, not a list or an object' };
  const text = String(value ?? '').trim();
  if (text === '') return { cell: field.type === 'checkbox' ? false : null };
  if (text.length > tableLimits.cellLength) return { fault: `can hold ${tableLimits.cellLength} characters at most` };
  if (text.includes('\0')) return { fault: 'cannot hold the NUL character' };
  if (/[\ud800-\udfff]/u.test(text)) return { fault: 'cannot hold half of a character, such as a cut emoji' };
  const mustBe = (wanted: string): Reading => ({ fault: `must be ${wanted}, not ${quote(text)}` });

  switch (field.type) {
    case 'text':
    case 'textarea':
      return { cell: text.replace(/\r\n?/g, '\n') };
    case 'number': {
      const number = NUMBER.test(text) ? Number(text.replaceAll(',', '')) : Number.NaN;
      if (!Number.isFinite(number)) return mustBe('a number');
      if (/^[+-]?0\d/.test(text)) return mustBe('a number with no leading zero');
      if (PHONE.test(text)) return mustBe('a number that does not start like a phone number');
      const isExact = digitsOf(text) === digitsOf(String(number));
      return isExact ? { cell: number || 0 } : mustBe('a number of 15 digits at most');
    }
    case 'checkbox':
      return TICKED.test(text) || UNTICKED.test(text) ? { cell: TICKED.test(text) } : mustBe('true or false');
    case 'date': {
      const [, year, month = '', day = ''] = DATE.exec(text) ?? [];
      const date = `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
      const exists = year !== undefined && new Date(date).getUTCDate() === Number(day);
      return exists ? { cell: date } : mustBe('a date written as YYYY-MM-DD');
    }
    case 'select': {
      const { options = [] } = field;
      const option = options.includes(text) ? text : options.find((other) => fold(other) === fold(text));
      return option === undefined ? mustBe(`one of ${options.slice(0, 20).join(', ')}`) : { cell: option };
    }
    default:
      return SHAPES[field.type].pattern.test(text) ? { cell: text } : mustBe(SHAPES[field.type].wanted);
  }
}

/** The cells of a new row, or those of a change to one. One refusal names every fault. */
export function readCells(table: TableSchema, values: Record<string, unknown>, row: 'new' | 'changed'): Cells {
  const cells: Cells = {};
  const faults: string[] = [];
  for (const name of Object.keys(values)) findField(table, name);
  for (const field of table.fields) {
    if (row === 'changed' && values[field.name] === undefined) continue;
    const { cell, fault } = readCell(field, values[field.name]);
    if (fault !== undefined) faults.push(`${titleOf(field)} ${fault}.`);
    else if (field.required && isBlank(cell)) faults.push(`${titleOf(field)} is required.`);
    else cells[field.name] = cell;
  }
  if (faults.length > 0) throw new DataRefused('invalid', faults.join(' '));
  return cells;
}

export function findField({ name: table, fields }: TableSchema, name: string): TableField {
  const field = fields.find((other) => other.name === name);
  if (field) return field;
  const names = fields.map((other) => other.name);
  throw new DataRefused('invalid', `The table ${table} has no field ${quote(name)}. ${offer(name, names)}`);
}

export function noSuchTable(name: string, tables: readonly TableSchema[]): DataRefused {
  const names = tables.map((table) => table.name);
  return new DataRefused('missing', `There is no table ${quote(name)}. ${offer(name, names)}`);
}

export function isBlank(cell: Cell | undefined): cell is null | undefined | false {
  return cell === null || cell === undefined || cell === false;
}

export function withoutBlanks(cells: Cells): Cells {
  return Object.fromEntries(Object.entries(cells).filter(([, cell]) => !isBlank(cell)));
}

export function cellOf(row: StoredRow, { name, type }: TableField): Cell {
  if (name === 'id') return row.id;
  if (name === 'createdAt') return row.createdAt.slice(0, 10);
  return row.cells[name] ?? (type === 'checkbox' ? false : null);
}

export function showRow(row: StoredRow, fields: readonly TableField[]): Row {
  const cells = Object.fromEntries(fields.map((field) => [field.name, cellOf(row, field)]));
  return { id: String(row.id), ...cells, createdAt: row.createdAt };
}

/** Text as it is searched and sorted: capitals and full-width letters make no difference. */
export function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase();
}

export function quote(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}

function digitsOf(number: string): string {
  const digits = number.replace(/e.*|\D/gi, '');
  return digits.match(/[1-9](\d*[1-9])?/)?.[0] ?? '';
}
