import { fullGrants } from '@mortise/pages';
import { openStore } from '../store/store.fixture.ts';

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
export async function openTables() {
  const opened = await openStore();
  const { tables } = opened.workspace;
  await tables.transact({ author: person }, async (batch) => {
    await batch.apply({
      kind: 'table',
      table: 'customers',
      from: null,
      to: { fields: customers.fields, lastId: 0, rows: [] },
    });
    await batch.addRows('customers', customers.rows);
  });
  const request = (request, grants = fullGrants(request.table)) => tables.answer(request, grants, person);
  return { ...opened, tables, request };
}
