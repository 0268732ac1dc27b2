import type { TableField } from '@mortise/pages';
import type { Language } from '../phrases.ts';

/** A field's label, or its name as words: `unit_price` and `unitPrice` both give "Unit price". */
export function labelOf({ name, label }: Pick<TableField, 'name' | 'label'>): string {
  if (label) return label;
  const words = name.replace(/_/g, ' ').replace(/(?<=[a-z])[A-Z](?=[a-z])/g, (letter) => ` ${letter.toLowerCase()}`);
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Formats figures that stand together alike: all get as many decimals as any needs, up to `mostDecimals`. */
export function numberFormat(
  language: Language,
  figures: number[],
  { currency, mostDecimals = 8 }: { currency?: string; mostDecimals?: number } = {},
): (figure: number) => string {
  const needed = figures.reduce((most, figure) => Math.max(most, decimalsOf(figure, mostDecimals)), 0);
  const digits = currency && needed === 1 ? 2 : needed;
  const fraction = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return new Intl.NumberFormat(language, { ...moneyOptions(currency), ...fraction }).format;
}

function decimalsOf(figure: number, most: number): number {
  const [, decimals = '', exponent] = /(?:\.(\d+))?e(.+)/.exec(Number(figure.toFixed(most)).toExponential()) ?? [];
  return Math.max(0, decimals.length - Number(exponent ?? 0));
}

export function moneyOptions(currency: string | undefined): Intl.NumberFormatOptions {
  return currency ? { style: 'currency', currency } : {};
}

/** Shows `YYYY-MM-DD` or `YYYY-MM` as that day or month in every time zone, and a timestamp as its local day. */
export function formatDate(language: Language, text: string, withYear = true): string {
  const date = new Date(text);
  if (!/^\d{4}-\d\d/.test(text) || Number.isNaN(date.getTime())) return text;
  return date.toLocaleDateString(language, {
    year: withYear ? 'numeric' : undefined,
    month: 'short',
    day: text.length > 7 ? 'numeric' : undefined,
    timeZone: text.length > 10 ? undefined : 'UTC',
  });
}
