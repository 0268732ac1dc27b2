import type { FieldType } from '@mortise/pages';
import { labelOf } from '../data/format.ts';
import { type Column, type RowQuery, readColumn, readSort, type TableRow } from './columns.ts';

export interface InlineTable {
  columns: Column[];
  rows: TableRow[];
  /** Each row as the page gave it. */
  given: Map<TableRow, unknown>;
}

/** Rows are lists, headed by `columns` or else by the first row; or objects, of which `columns` picks keys. */
export function readInlineTable(value: unknown, headings: string[] | undefined): InlineTable {
  if (value !== undefined && !Array.isArray(value))
    throw new TypeError(`rows must be a list, but got ${typeof value}.`);
  const items: unknown[] = [...(value ?? [])];
  const areObjects = items.some((item) => typeof item === 'object' && item !== null && !Array.isArray(item));
  const keys = (): string[] => [...new Set(items.flatMap((item) => Object.keys(item ?? {})))];
  const texts = headings ?? (areObjects ? keys().filter(isOwnField) : [items.shift() ?? []].flat().map(String));
  const heads = texts.map(readColumn);
  // A list's cells are kept by position, since headings may repeat or be blank, and a row may have more cells.
  const width = areObjects ? 0 : items.reduce<number>((most, item) => Math.max(most, [item].flat().length), 0);
  while (heads.length < width) heads.push(readColumn(''));
  const given = new Map(
    items.map((item) => [{ ...(areObjects ? (item as object) : [item].flat()) } as TableRow, item]),
  );
  const rows = [...given.keys()];

  const columns = heads.map(({ name: heading, format }, index): Column => {
    const name = areObjects ? keyFor(heading, rows[0] ?? {}) : String(index);
    const cells = rows.map((row) => row[name]).filter((cell) => !isBlank(cell));
    return { name, label: areObjects ? labelOf({ name: heading }) : heading, type: typeOf(cells), ...format };
  });
  return { columns, rows, given };
}

const isOwnField = (key: string): boolean => key !== 'id' && key !== 'createdAt';

/** The heading "Unit price" finds the key `unitPrice`. */
function keyFor(heading: string, row: TableRow): string {
  const plain = (text: string): string => text.replace(/[\s_]/g, '').toLowerCase();
  return heading in row ? heading : (Object.keys(row).find((key) => plain(key) === plain(heading)) ?? heading);
}

export function isBlank(cell: unknown): boolean {
  return cell === undefined || cell === null || cell === '';
}

/** The number in a figure such as 12, "$1,200" or "-4.5%", and otherwise NaN. */
function figureOf(cell: unknown): number {
  if (typeof cell === 'number') return cell;
  const isFigure = typeof cell === 'string' && /^[-+]?\p{Sc}?\d[\d,]*(\.\d+)?%?$/u.test(cell);
  return isFigure ? Number(cell.replace(/[^-\d.]/g, '')) : Number.NaN;
}

function typeOf(cells: unknown[]): FieldType {
  if (cells.length === 0) return 'text';
  if (cells.every((cell) => typeof cell === 'boolean')) return 'checkbox';
  if (cells.every((cell) => !Number.isNaN(figureOf(cell)))) return 'number';
  return cells.every((cell) => typeof cell === 'string' && /^\d{4}-\d\d-\d\d(T|$)/.test(cell)) ? 'date' : 'text';
}

/** Every row that matches the search, in order. Blank cells sort last either way. */
export function findRows({ columns, rows }: InlineTable, query: RowQuery, language: string): TableRow[] {
  const words = query.search.toLowerCase().split(/\s+/).filter(Boolean);
  const textOf = (row: TableRow): string => columns.map(({ name }) => row[name] ?? '').join('\n');
  const found = rows.filter((row) => words.every((word) => textOf(row).toLowerCase().includes(word)));
  const { sort, descending } = readSort(query.sort);
  const column = columns.find(({ name }) => name === sort);
  if (!column) return found;

  const collator = new Intl.Collator(language, { numeric: true });
  return found.sort(({ [column.name]: a }, { [column.name]: b }) => {
    if (isBlank(a) || isBlank(b)) return Number(isBlank(a)) - Number(isBlank(b));
    const order = column.type === 'number' ? figureOf(a) - figureOf(b) : collator.compare(String(a), String(b));
    return descending ? -order : order;
  });
}
