import { isRecord } from '../../json/values.ts';
import { CardError, quote } from './card-error.ts';
import { toList, toNumber, toText } from './coerce.ts';
import { toPath, valueAt } from './pointer.ts';

/** What a Table or a Chart shows. In a chart the first column names the points, and each other is a series. */
export interface Grid {
  columns: { label: string; numeric: boolean }[];
  rows: (string | number)[][];
}

export const MOST_CELLS = 100_000;

/** A row is an object or a list. A column is a name or `{ key, label }`, by default each key that the rows have. */
export function toGrid(given: unknown, list: unknown, { id, type }: { id: string; type: string }): Grid {
  const items = toList(list).map((row) => (typeof row === 'object' && row !== null ? row : [row]));
  const keys = [...new Set(items.flatMap((row) => Object.keys(row)))];
  const named = given === undefined ? keys : toList(given);
  if (named.length * items.length > MOST_CELLS) throw new CardError(`${id}: it has over ${MOST_CELLS} cells.`);

  const columns = named.map((column, index) => {
    const { key, label = key } = isRecord(column) ? column : { key: column, label: column };
    const path = keys.includes(toText(key)) ? [toText(key)] : toPath(toText(key));
    const values = items.map((row) => (Array.isArray(row) ? row[index] : valueAt(row, path)));
    const isSeries = type === 'Chart' && index > 0;
    const cells = values.map(
      (value) => (isSeries || typeof value === 'number' ? toNumber(value) : undefined) ?? toText(value),
    );
    const numeric = cells.some((cell) => cell !== '') && cells.every((cell) => cell === '' || typeof cell === 'number');
    const isUnnamed = given === undefined && Array.isArray(items[0]);
    return {
      label: isUnnamed ? '' : toText(label),
      numeric,
      cells,
      absent: values.every((value) => value === undefined),
    };
  });
  const series = columns.slice(1).filter(({ numeric }) => numeric);
  if (items.length > 0 && columns.every(({ absent }) => absent)) {
    throw new CardError(
      `${id}: its rows have none of the columns ${quote(named)}. They have ${keys.slice(0, 20).join(', ')}.`,
    );
  }
  if (type === 'Chart' && items.length > 0 && series.length === 0) {
    throw new CardError(`${id}: a Chart needs a column of names, then at least one column of numbers.`);
  }

  const shown = type === 'Chart' ? [...columns.slice(0, 1), ...series] : columns;
  return {
    columns: shown.map(({ label, numeric }) => ({ label, numeric })),
    rows: items.map((_, index) => shown.map(({ cells }) => cells[index] ?? '')),
  };
}
