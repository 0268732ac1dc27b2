import { quote } from '@mortise/pages';

/** How a file writes what can be read two ways. What is left out is worked out from the values, or asked for. */
export interface Notation {
  dates?: 'day-first' | 'month-first';
  decimal?: 'point' | 'comma';
}

/** A column's values in the form that a field takes. Those that have no such form are as they were. */
export interface Rewritten {
  values: string[];
  currency?: string;
  /** A value that has two readings, with nothing in the column to decide between them. */
  doubt?: { index: number; message: string };
}

const CURRENCIES: Record<string, string> = { $: 'USD', '€': 'EUR', '£': 'GBP', '¥': 'CNY', '￥': 'CNY' };
const SYMBOL = /[$€£¥￥]/;
const GROUPED = {
  point: /^[+-]?(?:[1-9]\d{0,2}(?:[,'’\s]\d{3})+|\d+)(?:\.\d+)?$/,
  comma: /^[+-]?(?:[1-9]\d{0,2}(?:[.'’\s]\d{3})+|\d+)(?:,\d+)?$/,
};
const PHONE = /^\+[\d\s]{8,}$/;
const SHORT_YEAR = /^(\d\d?\/\d\d?\/)(\d\d)$/;
const SHORT_DATE = /^(\d\d?)([-/.])(\d\d?)\2(\d{4})(?: 00?:00(?::00)?)?$/;
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const NAMED_DATE = /^(?:(\d\d?)[ -]([a-z]{3,9})\.?|([a-z]{3,9})\.? (\d\d?),?)[ -](\d{4}|(?<=-)\d\d)$/i;

export function rewriteNumbers(cells: string[], given: Notation['decimal'], delimiter: string): Rewritten {
  const symbols = new Set(cells.flatMap((cell) => SYMBOL.exec(cell)?.[0] ?? []));
  // Amounts in two currencies are not one kind of number.
  const [symbol] = symbols.size === 1 ? symbols : [];
  const bare = cells.map((cell) =>
    (symbol ? cell.replace(symbol, '').trim() : cell)
      .replace(/[０-９．，－]/g, (wide) => wide.normalize('NFKC'))
      .replace(/^[−-]\s*/, '-')
      // The accounting format writes zero as a dash.
      .replace(/^-$/, symbol && cell.includes(symbol) ? '0' : '-')
      .replace(/^\(([\d\s.,]+)\)$|^([\d.,]+)-$/, '-$1$2'),
  );
  const fitsOnly = (mark: 'point' | 'comma', other: 'point' | 'comma'): boolean =>
    bare.some((cell) => GROUPED[mark].test(cell) && !GROUPED[other].test(cell));
  // Spreadsheets separate with commas only where the decimal mark is a point.
  const usual = delimiter === ',' ? 'point' : undefined;
  const mark = given ?? (fitsOnly('point', 'comma') ? 'point' : fitsOnly('comma', 'point') ? 'comma' : usual);
  const index = mark ? -1 : bare.findIndex((cell) => /[.,]/.test(cell) && GROUPED.point.test(cell));
  const plain = (cell: string): string =>
    mark === 'comma' ? cell.replace(/[^\d,-]/g, '').replace(',', '.') : cell.replace(/[^\d.-]/g, '');
  return {
    values: bare.map((cell, at) =>
      GROUPED[mark ?? 'point'].test(cell) && !PHONE.test(cell) ? plain(cell) : (cells[at] as string),
    ),
    currency: symbol && CURRENCIES[symbol],
    ...(index >= 0 && { doubt: doubtAbout(cells, index, 'may be thousands or a decimal. Choose the decimal mark') }),
  };
}

export function rewriteDates(cells: string[], given: Notation['dates']): Rewritten {
  const shortYear = cells.findIndex((cell) => SHORT_YEAR.test(cell));
  const withCentury = (_: string, start: string, year: string): string => start + fullYear(year);
  const parts = cells.map((cell) => SHORT_DATE.exec(cell.normalize('NFKC').replace(SHORT_YEAR, withCentury)));
  const isDay = (part: 1 | 3): boolean => parts.some((date) => Number(date?.[part]) > 12);
  const hasDots = parts.some((date) => date?.[2] === '.');
  const order = given ?? (isDay(1) || hasDots ? 'day-first' : isDay(3) ? 'month-first' : undefined);
  const undecided = order ? -1 : parts.findIndex((date) => date && Number(date[1]) !== Number(date[3]));
  const index = given || shortYear < 0 ? undecided : shortYear;
  const values = cells.map((cell, at) => {
    const [, first, , second, year] = parts[at] ?? [];
    if (year) return order === 'month-first' ? `${year}-${first}-${second}` : `${year}-${second}-${first}`;
    const named = NAMED_DATE.exec(cell);
    const month = MONTHS.indexOf((named?.[2] ?? named?.[3] ?? '').slice(0, 3).toLowerCase()) + 1;
    return named && month ? `${fullYear(named[5] as string)}-${month}-${named[1] ?? named[4]}` : cell.normalize('NFKC');
  });
  return {
    values,
    ...(index >= 0 && {
      doubt: doubtAbout(cells, index, 'can be read as more than one date. Choose the date order'),
    }),
  };
}

/** As spreadsheets read two digits: from 1930 to 2029. */
function fullYear(year: string): string {
  return year.length === 4 ? year : `${Number(year) < 30 ? 20 : 19}${year}`;
}

function doubtAbout(cells: string[], index: number, problem: string): Rewritten['doubt'] {
  return { index, message: `${quote(cells[index] as string)} ${problem}.` };
}
