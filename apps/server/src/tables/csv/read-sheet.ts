import { DataRefused, tableLimits } from '@mortise/pages';
import { CsvError, type Options, parse } from 'csv-parse/sync';

export interface SheetRow {
  /** Where it starts in the file. */
  line: number;
  cells: string[];
}

/** A CSV file as text under headings. */
export interface Sheet {
  headings: string[];
  rows: SheetRow[];
  delimiter: string;
  /** What was left out, and why. */
  notes: string[];
}

const DELIMITERS = [',', ';', '\t', '|'];
const SAMPLE_ROWS = 50;
const MOST_TITLE_ROWS = 10;
const PARSING: Options = {
  relax_column_count: true,
  relax_quotes: true,
  record_delimiter: ['\r\n', '\n', '\r'],
  trim: true,
};

/** A spreadsheet runs a cell that starts like this. Export puts an apostrophe before it, and before any already there. */
export const FORMULA = /^'*[=+\-@＝＋－＠]/;

export function readSheet(file: string): Sheet {
  const strange = file.search(/[\0\uFFFD]/);
  if (strange >= 0) {
    refuse(
      `line ${file.slice(0, strange).split('\n').length}`,
      'this is not UTF-8 text. Save the file as "CSV UTF-8".',
    );
  }
  // Excel's `sep=;` line and a chat's code fence are blanked rather than cut, so that lines keep their numbers.
  const [hint = '', named] = /^\uFEFF?(?:"?sep=(.)"?(?=[\r\n]))?/.exec(file) ?? [];
  const text = file.slice(hint.length).replace(/^```\w*([\r\n].*[\r\n])```\s*$/s, '$1');
  const delimiter = named ?? chooseDelimiter(text);
  const records = readRecords(text, delimiter);

  const start = Math.max(
    0,
    records
      .slice(0, MOST_TITLE_ROWS + 1)
      .findIndex(({ cells }) => filled(cells) > 1 || (cells.length === 2 && !cells[0])),
  );
  const [header, ...rows] = records.slice(start);
  if (!header) throw new DataRefused('invalid', 'The file is empty. Its first row must name the columns.');
  const notes = records.slice(0, start).map(({ line }) => `Line ${line} is taken for a title, and left out.`);

  // pandas and R write their row numbers under a blank heading.
  if (!header.cells[0] && rows.every(({ cells }) => cells[0])) header.cells[0] = 'Row';
  const stray = rows.find(({ cells }) => cells.some((cell, at) => cell && !header.cells[at]));
  if (stray) {
    const column = stray.cells.findIndex((cell, at) => cell && !header.cells[at]) + 1;
    refuse(
      `line ${stray.line}`,
      `column ${column} has a value, but no heading in line ${header.line}. Name the column, remove any title above the headings, or quote a value that holds "${delimiter}".`,
    );
  }
  const columns = header.cells.flatMap((heading, at) => (heading ? at : []));
  if (columns.length > tableLimits.fields)
    refuse(`line ${header.line}`, `a table can have ${tableLimits.fields} columns at most.`);
  const pick = (cells: string[]): string[] => columns.map((at) => unescapeFormula(cells[at] ?? ''));
  const headings = pick(header.cells).map((heading) => heading.replace(/\s+/g, ' '));
  return { headings, rows: rows.map(({ line, cells }) => ({ line, cells: pick(cells) })), delimiter, notes };
}

export function refuse(where: string, message: string): never {
  throw new DataRefused('invalid', `In ${where}, ${message}`);
}

/** The one that splits the most rows into the same number of columns. */
function chooseDelimiter(text: string): string {
  const scores = DELIMITERS.map((delimiter) => {
    const options = { ...PARSING, delimiter, to: SAMPLE_ROWS, skip_records_with_error: true, skip_empty_lines: true };
    const widths = parse(text.slice(0, 100_000), options).map(({ length }) => length);
    const agreeing = (width: number): number => widths.filter((other) => other === width).length;
    // Text may hold a delimiter here and there, but then its heading does not.
    const isHeaded = (width: number): boolean => widths.indexOf(width) === widths.findIndex((other) => other > 1);
    return Math.max(
      0,
      ...widths.map((width) => (width > 1 ? agreeing(width) + (isHeaded(width) ? 0.5 : 0) + width / 1000 : 0)),
    );
  });
  const best = Math.max(...scores);
  const lines = text.split(/[\r\n]+/, SAMPLE_ROWS).filter(Boolean).length;
  return (best >= Math.min(lines, 2) && DELIMITERS[scores.indexOf(best)]) || ',';
}

/** Without those that are empty. */
function readRecords(text: string, delimiter: string): SheetRow[] {
  const records: SheetRow[] = [];
  let line = 1;
  const keep = (record: string[]): undefined => {
    const cells = record.map((cell) => cell.trim());
    if (filled(cells) > 0) records.push({ line, cells });
    if (records.length > tableLimits.rows + 1)
      refuse(`line ${line}`, `the file passes the limit of ${tableLimits.rows} rows.`);
    line += record.reduce((lines, cell) => lines + (cell.match(/\r\n?|\n/g)?.length ?? 0), 1);
  };
  try {
    parse(text, { ...PARSING, delimiter, on_record: keep });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    refuse(
      `line ${line}`,
      'a quotation mark is out of place or never closed. Quote the whole value, and double each mark inside it.',
    );
  }
  return records;
}

function filled(cells: string[]): number {
  return cells.filter(Boolean).length;
}

function unescapeFormula(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}
