import type { NodeType } from '../definition/node-type.ts';
import { limits } from '../document/workflow.ts';
import { type Cells, need } from '../run/effects.ts';

interface Settings {
  table: string;
  where: Cells;
  min: Cells;
  max: Cells;
  sort?: string;
  descending?: boolean;
  offset?: number;
  limit?: number;
}

interface Rows {
  rows: unknown[];
  total: number;
}

/** The most that a table gives at once. */
const PAGE = 1_000;

export const tableRead: NodeType<Settings, Rows> = {
  type: 'table_read',
  title: 'Read a table',
  description: 'Lists all the rows that match, or limit of them. total counts them all.',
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
    limit: { type: 'number', min: 1, max: limits.items },
  },
  output: '{rows, total}',
  run({ where, min, max, offset = 0, limit = Infinity, ...query }, { effect }) {
    // Left out, a filter with no value would match every row.
    const [blank] = [where, min, max].flatMap(Object.entries).find(([, value]) => value === undefined) ?? [];
    if (blank) throw new Error(`The filter on "${blank}" has no value. Check the name, or add ?? null.`);
    const bounds = Object.keys({ ...min, ...max }).map((field) => [field, { min: min[field], max: max[field] }]);
    const request = { ...query, verb: 'list', where: { ...Object.fromEntries(bounds), ...where } } as const;
    return effect(async (effects, call) => {
      const rows: unknown[] = [];
      for (;;) {
        call.signal.throwIfAborted();
        const part = { offset: offset + rows.length, limit: Math.min(PAGE, limit - rows.length) };
        const { rows: found, total } = (await need(effects, 'tables')({ ...request, ...part }, call)) as Rows;
        const wanted = Math.min(total - offset, limit);
        if (wanted > limits.items) throw new Error(`${total} rows match. Filter them, or set a limit.`);
        rows.push(...found);
        if (found.length === 0 || rows.length >= wanted) return { rows, total };
      }
    });
  },
};
