import type { Group, Summary } from '@mortise/pages';
import { formatDate } from '../data/format.ts';
import type { Language, Phrases } from '../phrases.ts';
import { alongTime } from './time-axis.ts';

export interface Series {
  name: string;
  /** One for each label; null where there is no figure. */
  values: (number | null)[];
}

export interface ChartData {
  labels: string[];
  series: Series[];
}

/** `values` is one list of figures, or several by name. */
export function readChartData(labels: string[] = [], values: unknown = {}, name = ''): ChartData {
  const lists = Array.isArray(values) ? [[name, values] as const] : Object.entries(values as object);
  const series = lists.map(([name, list]): Series => {
    if (!Array.isArray(list)) throw new TypeError('values must be [1,2], or {Name:[1,2]} for each series.');
    return { name, values: list.map(readFigure) };
  });
  const length = series.reduce((most, { values }) => Math.max(most, values.length), labels.length);
  return {
    labels: Array.from({ length }, (_, index) => labels[index] ?? String(index + 1)),
    series: series.map(({ name, values }) => ({
      name,
      values: Array.from({ length }, (_, index) => values[index] ?? null),
    })),
  };
}

function readFigure(value: unknown): number | null {
  if (value === null || value === undefined || value === '') return null;
  if (typeof value !== 'object' && Number.isFinite(Number(value))) return Number(value);
  throw new TypeError(`values must be numbers, but one is ${JSON.stringify(value)}.`);
}

interface Grouping {
  name: string;
  measure: Summary['measure'] | undefined;
  period: Summary['period'];
  overTime: boolean;
}

export function summaryChartData(groups: Group[], grouping: Grouping, language: Language, phrases: Phrases): ChartData {
  const { name, measure = 'sum', period, overTime } = grouping;
  const points = overTime ? alongTime(groups, measure, period) : groups;
  const severalYears = new Set(points.flatMap(({ key }) => (key === null ? [] : String(key).slice(0, 4)))).size > 1;
  const labels = points.map(({ key }) => {
    if (typeof key === 'boolean') return key ? phrases.yes : phrases.no;
    if (key === null) return phrases.blank;
    return overTime ? formatDate(language, String(key), severalYears) : String(key);
  });
  return { labels, series: [{ name, values: points.map(({ value }) => value) }] };
}
