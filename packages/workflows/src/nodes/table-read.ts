import type { NodeType } from '../definition/node-type.ts';
import { type Cells, need, type TableRequest } from '../run/effects.ts';

interface Settings {
  table: string;
  where: Cells;
  min: Cells;
  max: Cells;
  sort?: string;
  descending?: boolean;
  offset?: number;
  limit: number;
}

export const tableRead: NodeType<Settings, unknown> = {
  type: 'table_read',
  title: 'Read a table',
  description: 'Lists the rows that match. total counts them all, also past the limit.',
  group: 'action',
  readOnly: true,
  settings: {
    table: { type: 'text', required: true, names: 'table' },
    // Bounds are settings of their own, or an object in someone's input could turn a match into a range.
    where: { type: 'cells', default: {}, hint: 'by field, the value that it must equal' },
    min: { type: 'cells', default: {}, hint: 'by field, its least value' },
    max: { type: 'cells', default: {}, hint: 'by field, its greatest value' },
    sort: { type: 'text', hint: 'a field' },
    descending: { type: 'boolean' },
    offset: { type: 'number', min: 0 },
    limit: { type: 'number', default: 1000, min: 1, max: 1000 },
  },
  output: '{rows, total}',
  run({ where, min, max, ...page }, { effect }) {
    // Left out, a filter with no value would match every row.
    const [blank] = [where, min, max].flatMap(Object.entries).find(([, value]) => value === undefined) ?? [];
    if (blank) throw new Error(`The filter on "${blank}" has no value. Check the name, or add ?? null.`);
    const bounds = Object.keys({ ...min, ...max }).map((field) => [field, { min: min[field], max: max[field] }]);
    const request: TableRequest = { ...page, verb: 'list', where: { ...Object.fromEntries(bounds), ...where } };
    return effect((effects, call) => need(effects, 'tables')(request, call));
  },
};
