import type { Fields } from './catalog.ts';
import { toBoolean, toList, toNumber, toText } from './coerce.ts';
import { formatDate, toDate } from './format-date.ts';
import { matches } from './pattern.ts';

type Args = Record<string, unknown>;

export interface CardFunction {
  args: Fields;
  /** Optional arguments of which a call needs at least one. */
  oneOf?: readonly string[];
  returns: 'boolean' | 'string' | 'number' | 'void';
  run(args: Args, scope: { locale: string; index?: number }): unknown;
}

const number = { value: 'number', 'decimals?': 'number', 'grouping?': 'boolean' } as const;
const form = 'string';

/** The basic catalog's fourteen functions, and v1.0's `@index`. */
export const functions: Readonly<Record<string, CardFunction>> = {
  required: {
    args: { value: 'value' },
    returns: 'boolean',
    run: ({ value }) => toList(typeof value === 'string' ? value.trim() : value).length > 0,
  },
  regex: {
    args: { value: 'string', pattern: 'string' },
    returns: 'boolean',
    run: ({ value, pattern }) => matches(toText(value), toText(pattern)),
  },
  length: {
    args: { value: 'value', 'min?': 'count', 'max?': 'count' },
    oneOf: ['min', 'max'],
    returns: 'boolean',
    run: (args) => isWithin((Array.isArray(args.value) ? args.value : [...toText(args.value)]).length, args),
  },
  numeric: {
    args: { value: 'number', 'min?': 'number', 'max?': 'number' },
    oneOf: ['min', 'max'],
    returns: 'boolean',
    run: (args) => isWithin(toNumber(args.value), args),
  },
  email: {
    args: { value: 'string' },
    returns: 'boolean',
    run: ({ value }) => /^[^\s@]+@[^\s@.]+(\.[^\s@.]+)+$/.test(toText(value)),
  },
  // Its text is parsed when the template is read, so text that comes from the data is never run.
  formatString: { args: { value: 'string' }, returns: 'string', run: ({ value }) => toText(value) },
  formatNumber: { args: number, returns: 'string', run: (args, { locale }) => formatNumber(args, locale) },
  formatCurrency: {
    args: { ...number, currency: 'string' },
    returns: 'string',
    run: (args, { locale }) => {
      const currency = toText(args.currency);
      if (/^[a-z]{3}$/i.test(currency)) return formatNumber(args, locale, { style: 'currency', currency });
      return `${currency} ${formatNumber(args, locale)}`.trim();
    },
  },
  formatDate: {
    args: { value: 'value', format: 'string' },
    returns: 'string',
    run: ({ value, format }, { locale }) => {
      const date = toDate(value);
      return date ? formatDate(date, toText(format), locale) : toText(value);
    },
  },
  pluralize: {
    args: { value: 'number', 'zero?': form, 'one?': form, 'two?': form, 'few?': form, 'many?': form, other: form },
    returns: 'string',
    // The forms are in the card's language, which need not be the reader's: Chinese rules would give "1 reviews".
    run: (args, { locale }) => {
      const count = toNumber(args.value) ?? 0;
      const exact = [args.zero, args.one, args.two][count];
      return exact ?? args[new Intl.PluralRules(locale).select(count)] ?? args.other;
    },
  },
  // Opening is the UI's job, at a click. This only gives it the address.
  openUrl: { args: { url: 'link' }, returns: 'void', run: ({ url }) => url },
  and: { args: { values: 'conditions' }, returns: 'boolean', run: ({ values }) => toList(values).every(toBoolean) },
  or: { args: { values: 'conditions' }, returns: 'boolean', run: ({ values }) => toList(values).some(toBoolean) },
  not: { args: { value: 'boolean' }, returns: 'boolean', run: ({ value }) => !toBoolean(value) },
  '@index': {
    args: { 'offset?': 'number' },
    returns: 'number',
    run: ({ offset }, { index = 0 }) => index + (toNumber(offset) ?? 0),
  },
};

function isWithin(value: number | undefined, { min, max }: Args): boolean {
  return value !== undefined && value >= (toNumber(min) ?? -Infinity) && value <= (toNumber(max) ?? Infinity);
}

function formatNumber({ value, decimals, grouping }: Args, locale: string, style?: Intl.NumberFormatOptions): string {
  const digits = toNumber(decimals);
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits, useGrouping: grouping !== false };
  return toNumber(value)?.toLocaleString(locale, { ...options, ...style }) ?? toText(value);
}
