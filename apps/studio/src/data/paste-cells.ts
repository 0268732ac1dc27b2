import type { Row, TableField } from '@mortise/pages';
import type { TableEdit } from '@mortise/server/tables';

/** Where a paste lands: the rows and fields from the active cell on. */
export interface PasteArea {
  rows: Row[];
  fields: TableField[];
}

/** A block of cells, as edits that fill the area and add what is left below it. */
export function pasteEdits(table: string, block: string[][], { rows, fields }: PasteArea): TableEdit[] {
  const values = block.map((cells) => Object.fromEntries(cells.map((cell, at) => [fields[at]?.name, cell])));
  const updated = rows.slice(0, block.length).map(({ id }, at) => ({ ...values[at], id }));
  return [
    { op: 'update', table, rows: updated },
    { op: 'add', table, rows: values.slice(rows.length) },
  ];
}
