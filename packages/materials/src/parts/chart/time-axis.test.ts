import { expect, test } from 'vitest';
import { alongTime } from './time-axis.ts';

test.each([
  [
    'days',
    'sum',
    undefined,
    { '2024-02-28': 1, '2024-03-01': 2 },
    { '2024-02-28': 1, '2024-02-29': 0, '2024-03-01': 2 },
  ],
  [
    'months',
    'count',
    undefined,
    { '2025-12-01': 1, '2025-12-31': 2, '2026-02-01': 4 },
    { '2025-12': 3, '2026-01': 0, '2026-02': 4 },
  ],
  ['years', 'sum', undefined, { '2020-01-01': 1, '2024-06-01': 2 }, { 2020: 1, 2021: 0, 2022: 0, 2023: 0, 2024: 2 }],
  [
    'months, with no average where there are no rows',
    'average',
    'month',
    { '2026-01': 1, '2026-03': 2 },
    { '2026-01': 1, '2026-02': null, '2026-03': 2 },
  ],
  [
    'their own days, as averages do not add up',
    'average',
    undefined,
    { '2026-01-01': 1, '2026-06-01': 2 },
    { '2026-01-01': 1, '2026-06-01': 2 },
  ],
  ['nothing', 'sum', undefined, {}, {}],
])('dates are charted by %s', (_, measure, period, given, charted) => {
  const groups = (values) => [
    ...Object.entries(values).map(([key, value]) => ({ key, value })),
    { key: null, value: 9 },
  ];
  expect(alongTime(groups(given), measure, period)).toEqual(groups(charted));
});
