import { fullGrants } from '@mortise/pages';
import { openStore } from '../store/store.fixture.ts';
import { editTables } from './edit-tables.ts';
import { tableEdits } from './operations.ts';
import { undoTables } from './undo-tables.ts';

export const person = { kind: 'person' };

export const customers = {
  name: 'customers',
  fields: [
    { name: 'name', type: 'text', required: true },
    { name: 'email', type: 'email' },
    { name: 'plan', type: 'select', options: ['Free', 'Pro'] },
    { name: 'spend', type: 'number' },
    { name: 'since', type: 'date' },
    { name: 'active', type: 'checkbox' },
  ],
  rows: [
    { name: 'Émile', email: 'emile@example.com', plan: 'Pro', spend: 120, since: '2026-01-05', active: true },
    { name: '张伟贸易', plan: 'Free', spend: 9, since: '2026-01-20' },
    { name: 'acme 100%', email: 'a_b@example.com', plan: 'Pro', spend: 1000.5, since: '2026-03-01', active: true },
    { name: 'Bolt "1000" \\ Co', email: 'axb@example.com' },
  ],
};

/** A real store that holds the customers. */
export async function openTables(open = openStore) {
  const opened = await open();
  const { tables } = opened.workspace;
  const request = (request, grants = fullGrants(request.table)) => tables.answer(request, grants, person);
  /** Each call is a turn. An operation is on the customers unless it names a table. */
  const edit = async (...given) => {
    const { ops } = tableEdits.parse({ ops: given.map((op) => ({ table: 'customers', ...op })) });
    return (await tables.transact({ author: person }, (batch) => editTables(batch, ops))).turn;
  };
  const rows = async (table = 'customers') => (await request({ verb: 'list', table, limit: 1000 })).rows;
  const column = async (field, table = undefined) => (await rows(table)).map((row) => row[field]);
  const undo = (turn) => undoTables(opened.workspace, turn);
  const created = await edit({ op: 'create', ...customers });
  return { ...opened, tables, request, edit, rows, column, undo, created };
}
