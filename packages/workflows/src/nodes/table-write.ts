import type { NodeType } from '../definition/node-type.ts';
import { type Cells, need, type TableRequest } from '../run/effects.ts';

interface Settings {
  table: string;
  action: 'add' | 'update' | 'remove';
  id?: string;
  values?: Cells;
}

/** A field with no value is left as it is. */
function requestOf({ table, action, id, values }: Settings): TableRequest {
  return JSON.parse(JSON.stringify({ table, verb: action, id, values }));
}

export const tableWrite: NodeType<Settings, unknown> = {
  type: 'table_write',
  title: 'Write to a table',
  description: 'Adds, updates or removes one row.',
  group: 'action',
  settings: {
    table: { type: 'text', required: true, names: 'table' },
    action: { type: 'text', options: ['add', 'update', 'remove'], default: 'add', fixed: true },
    id: { type: 'text', hint: "the row's, to update or remove" },
    values: { type: 'cells', hint: 'by field' },
  },
  output: '{id}',
  needs({ action, id, values }) {
    if (action !== 'add' && id === undefined) return `"id", to ${action} a row`;
    return action !== 'remove' && values === undefined ? `"values", to ${action} a row` : undefined;
  },
  check: ({ action, id }) =>
    action === 'add' && id !== undefined ? 'A new row takes no "id". Set "action" to update or remove.' : undefined,
  sample: ({ id = '1' }) => ({ id }),
  rehearse: async (settings, { checkWrite }) => checkWrite?.(requestOf(settings)),
  run: (settings, { effect }) => effect((effects, call) => need(effects, 'tables')(requestOf(settings), call)),
};
