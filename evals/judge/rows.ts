import assert from 'node:assert/strict';
import type { Row } from '../harness/api.ts';

/** How many rows have all these values, under whatever field names the agent chose. */
export function assertRows(rows: Row[], count: number, ...values: unknown[]): void {
  const matching = rows.filter(({ id: _, ...cells }) => values.every((value) => Object.values(cells).includes(value)));
  assert(matching.length === count, `${matching.length} rows have ${JSON.stringify(values)}, not ${count}.`);
}
