import {
  type Cells,
  DataRefused,
  type FieldType,
  findField,
  fold,
  freeName,
  quote,
  readCell,
  readCells,
  type TableField,
  type TableSchema,
  titleOf,
} from '@mortise/pages';
import { checkFields, defineField } from '../edit-fields.ts';
import { located } from '../edit-tables.ts';
import { type Notation, type Rewritten, rewriteDates, rewriteNumbers } from './notation.ts';
import { readSheet, refuse, type Sheet } from './read-sheet.ts';

export interface CsvTable {
  fields: TableField[];
  rows: Cells[];
  notes: string[];
}

interface Column extends Rewritten {
  field: TableField;
}

/** A column takes the first of these that holds all its values. Numbers come first, so that 0 and 1 are not ticks. */
const INFERRED: FieldType[] = ['number', 'date', 'checkbox', 'email', 'url'];
/** How Excel saves a long phone or card number. */
const ROUNDED = /^\d\.\d{1,5}E\+1\d$/;
const TOTAL = /^((grand )?totals?|sum|合计|总计):?$/i;

/** The rows of a CSV file, for a table or, with none, for fields that fit the file. It throws at the first fault. */
export function readCsv(file: string, table?: TableSchema, notation: Notation = {}): CsvTable {
  const sheet = readSheet(file);
  leaveOutMargins(sheet, notation);
  const names = new Set<string>();
  const columns = sheet.headings.map((heading, at): Column => {
    const cells = sheet.rows.map((row) => row.cells[at] as string);
    const rewrite = (field: TableField): Column => ({ ...rewriteFor(field.type, cells, notation, sheet), field });
    const column = table
      ? rewrite(fieldCalled(table, heading))
      : infer(heading, freeName(heading, names), rewrite, sheet);
    if (column.doubt) refuse(`line ${sheet.rows[column.doubt.index]?.line}`, `${heading} ${column.doubt.message}`);
    const rounded = column.field.type === 'number' && cells.find((cell) => ROUNDED.test(cell));
    if (rounded)
      sheet.notes.push(
        `${heading} has ${quote(rounded)}, so the spreadsheet may have dropped digits. If so, format that column as text and save it again.`,
      );
    return column;
  });
  const fields = columns.map(({ field }) => field);
  checkFields(fields);

  const schema = table ?? { name: '', fields };
  const rows = sheet.rows.map(({ line }, index) => {
    try {
      return readCells(
        schema,
        Object.fromEntries(columns.map(({ field, values }) => [field.name, values[index]])),
        'new',
      );
    } catch (error) {
      throw located(`Line ${line}`, error);
    }
  });
  return { fields: schema.fields, rows, notes: sheet.notes };
}

/** Headings that come again, and a last row of totals, are not data. */
function leaveOutMargins(sheet: Sheet, notation: Notation): void {
  const { headings, notes } = sheet;
  if (headings.length === 1) return;
  sheet.rows = sheet.rows.filter(({ line, cells }) => {
    const isHeader = cells.every((cell, at) => cell === headings[at]);
    if (isHeader) notes.push(`Line ${line} repeats the headings, and is left out.`);
    return !isHeader;
  });
  const last = sheet.rows.at(-1);
  if (!last || !TOTAL.test(last.cells.find(Boolean) ?? '')) return;
  const addsUp = last.cells.some((cell, at) => {
    const column = sheet.rows.map(({ cells }) => cells[at] as string);
    const [total = 0, ...parts] = rewriteFor('number', column, notation, sheet).values.map(Number).reverse();
    return cell !== '' && Math.abs(parts.reduce((sum, part) => sum + part, -total)) < Math.abs(total) * 1e-6;
  });
  notes.push(`Line ${last.line} ${addsUp ? 'holds totals, and is left out' : 'may hold totals, but is kept'}.`);
  if (addsUp) sheet.rows.pop();
}

function rewriteFor(type: FieldType, cells: string[], { dates, decimal }: Notation, { delimiter }: Sheet): Rewritten {
  if (type === 'number') return rewriteNumbers(cells, decimal, delimiter);
  return type === 'date' ? rewriteDates(cells, dates) : { values: cells };
}

function fieldCalled(table: TableSchema, heading: string): TableField {
  const isCalled = (field: TableField): boolean =>
    [field.name, titleOf(field)].some((called) => fold(called).replace(/\s+/g, ' ') === fold(heading));
  try {
    return table.fields.find(isCalled) ?? findField(table, heading);
  } catch (error) {
    throw new DataRefused('invalid', `${(error as Error).message} Rename or remove that column, or add the field.`);
  }
}

function infer(label: string, name: string, rewrite: (field: TableField) => Column, { rows, notes }: Sheet): Column {
  const text = rewrite(defineField({ name, label }));
  const filled = text.values.filter(Boolean).length;
  for (const type of filled > 0 ? INFERRED : []) {
    const column = rewrite({ ...text.field, type });
    const misfit = misfitIn(column, Math.floor(filled / 4));
    if (misfit === 'none') return { ...column, field: defineField({ ...column.field, currency: column.currency }) };
    if (misfit === 'many') continue;
    notes.push(
      `${label} is kept as text, because ${quote(text.values[misfit] as string)} in line ${rows[misfit]?.line} is no ${type}.`,
    );
    break;
  }
  return text.values.some((value) => value.includes('\n')) ? rewrite({ ...text.field, type: 'textarea' }) : text;
}

/** Where the first value that does not fit is, unless there are more than a `few`. */
function misfitIn({ field, values }: Column, few: number): number | 'none' | 'many' {
  const misfits: number[] = [];
  for (const [index, value] of values.entries()) {
    if (readCell(field, value).fault !== undefined && misfits.push(index) > few) return 'many';
  }
  return misfits[0] ?? 'none';
}
