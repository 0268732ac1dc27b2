import { type Group, type Summary, tableLimits } from '@mortise/pages';

const dayMs = 86_400_000;

/** Groups keyed by date, as evenly spaced points. With no `period`, totals go by one that suits their span. */
export function alongTime(groups: Group[], measure: Summary['measure'], period: Summary['period']): Group[] {
  const addsUp = measure === 'sum' || measure === 'count';
  if (period) return fillTime(groups, addsUp ? 0 : null);
  if (!addsUp) return groups;

  const times = groups.flatMap(({ key }) => (key === null ? [] : Date.parse(String(key))));
  const days = (Math.max(...times) - Math.min(...times)) / dayMs;
  const keyLength = days > 4 * 365 ? 4 : days > 45 ? 7 : 10;
  const totals = new Map<string | null, number>();
  for (const { key, value } of groups) {
    const merged = key === null ? null : String(key).slice(0, keyLength);
    totals.set(merged, (totals.get(merged) ?? 0) + (value ?? 0));
  }
  return fillTime(
    Array.from(totals, ([key, value]) => ({ key, value })),
    0,
  );
}

/** Adds the days, months or years that have no rows, since an axis that skipped them would bend time. */
function fillTime(groups: Group[], missing: number | null): Group[] {
  const values = new Map(groups.flatMap(({ key, value }) => (key === null ? [] : [[String(key), value] as const])));
  const keys = [...values.keys()].sort();
  const [first, last] = [keys[0], keys.at(-1)];
  if (!first || !last || !/^\d{4}(-\d\d){0,2}$/.test(first)) return groups;

  const filled: Group[] = [];
  for (const date = new Date(first); date <= new Date(last); ) {
    if (filled.length + 1 === tableLimits.groups) return groups;
    const key = date.toISOString().slice(0, first.length);
    filled.push({ key, value: values.has(key) ? (values.get(key) ?? null) : missing });
    if (first.length === 10) date.setUTCDate(date.getUTCDate() + 1);
    else date.setUTCMonth(date.getUTCMonth() + (first.length === 7 ? 1 : 12));
  }
  return [...filled, ...groups.filter(({ key }) => key === null)];
}
