import type { DataAnswers, Summary } from '@mortise/pages';
import { formatDate } from '../data/format.ts';
import type { Language, Phrases } from '../phrases.ts';

export interface Series {
  name: string;
  /** One for each label; null where there is no figure. */
  values: (number | null)[];
}

export interface ChartData {
  labels: string[];
  series: Series[];
}

/** More marks than a wide chart has pixels for. */
export const mostPoints = 1000;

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

type Group = DataAnswers['summarise']['groups'][number];

interface Grouping {
  name: string;
  measure: Summary['measure'] | undefined;
  overTime: boolean;
}

export function summaryChartData(groups: Group[], grouping: Grouping, language: Language, phrases: Phrases): ChartData {
  const { name, measure = 'sum', overTime } = grouping;
  const points = overTime ? fillTime(groups, measure === 'sum' || measure === 'count' ? 0 : null) : groups;
  const severalYears = new Set(points.flatMap(({ key }) => (key === null ? [] : String(key).slice(0, 4)))).size > 1;
  const labels = points.map(({ key }) => {
    if (typeof key === 'boolean') return key ? phrases.yes : phrases.no;
    if (key === null) return phrases.blank;
    return overTime ? formatDate(language, String(key), severalYears) : String(key);
  });
  return { labels, series: [{ name, values: points.map(({ value }) => value) }] };
}

/** Adds the days, months or years that have no rows, since an axis that skipped them would bend time. */
function fillTime(groups: Group[], missing: number | null): Group[] {
  const values = new Map(groups.flatMap(({ key, value }) => (key === null ? [] : [[String(key), value] as const])));
  const keys = [...values.keys()].sort();
  const [first, last] = [keys[0], keys.at(-1)];
  if (!first || !last || !/^\d{4}(-\d\d){0,2}$/.test(first)) return groups;

  const filled: Group[] = [];
  for (const date = new Date(first); date <= new Date(last); ) {
    if (filled.length === mostPoints) return groups;
    const key = date.toISOString().slice(0, first.length);
    filled.push({ key, value: values.has(key) ? (values.get(key) ?? null) : missing });
    if (first.length === 10) date.setUTCDate(date.getUTCDate() + 1);
    else date.setUTCMonth(date.getUTCMonth() + (first.length === 7 ? 1 : 12));
  }
  return [...filled, ...groups.filter(({ key }) => key === null)];
}
