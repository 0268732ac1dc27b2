import { type Cell, cellOf, type StoredRow, type TableField, titleOf } from '@mortise/pages';
import { stringify } from 'csv-stringify/sync';
import { FORMULA } from './read-sheet.ts';

/** A file that Excel opens as UTF-8, and in which no cell is a formula. */
export function writeCsv(fields: TableField[], rows: StoredRow[]): string {
  const records = [fields.map(titleOf), ...rows.map((row) => fields.map((field) => cellOf(row, field)))];
  return stringify(
    records.map((cells) => cells.map(asText)),
    // A spreadsheet that splits at another character must not find a new cell inside this one.
    { bom: true, record_delimiter: '\r\n', quoted_match: /[;\t|\n]|^sep=/ },
  );
}

function asText(cell: Cell): string {
  return typeof cell === 'string' && FORMULA.test(cell) ? `'${cell}` : String(cell ?? '');
}
