import axe from 'axe-core';

export const expensesTable = {
  op: 'create',
  table: 'expenses',
  fields: [
    { name: 'item', label: 'Item', required: true },
    { name: 'amount', label: 'Amount', type: 'number', required: true },
  ],
};

export const expenseNodes = [
  { id: 'sent', type: 'page_event', name: 'Expense submitted', settings: { page: 'Expense form' }, next: 'big' },
  {
    id: 'big',
    type: 'condition',
    name: 'Over 1,000?',
    settings: { if: '{{input.amount > 1000}}' },
    next: { true: 'ask', false: 'save' },
  },
  {
    id: 'ask',
    type: 'approval',
    name: 'Ask a manager',
    settings: { message: 'Pay {{input.amount}} for {{input.item}}?', approver: 'Finance' },
    next: { approved: 'save', rejected: [] },
  },
  {
    id: 'save',
    type: 'table_write',
    name: 'Save the expense',
    settings: { table: 'expenses', values: { item: '{{input.item}}', amount: '{{input.amount}}' } },
  },
];

export const adding = (nodes) => nodes.map((node) => ({ op: 'add', ...node }));

/** What a person sees and does in the Workflows section of a studio. */
export function driveWorkflows({ page, api, button }) {
  const list = page.getByRole('navigation', { name: 'Workflows' });
  const view = page.getByRole('region', { name: 'Workflow', exact: true });
  const node = (id) => view.locator(`.react-flow__node[data-id="${id}"]`);
  const path = () => `/workflows/${new URL(page.url()).searchParams.get('workflow')}`;
  return {
    list,
    view,
    node,
    port: (id, name) => node(id).locator(`[data-handleid="${name}"]`),
    status: (id, name) => node(id).getByRole('img', { name, exact: true }),
    settings: view.getByRole('region', { name: 'Node settings' }),
    dialog: page.getByRole('dialog').last(),
    /** The open workflow as the server has it, by node id. */
    graph: async () => Object.fromEntries((await api('GET', path())).workflow.nodes.map((each) => [each.id, each])),
    async create(name, nodes) {
      const { id } = await api('POST', '/workflows', { name });
      const answer = await api('POST', `/workflows/${id}/edits`, { ops: adding(nodes) });
      if (answer.error) throw new Error(answer.error.message);
      return id;
    },
    async activate() {
      await button('Activate', view).click();
      await button('Activate', page.getByRole('dialog')).click();
      await button('Active', view).waitFor();
    },
    /** What axe rates serious or critical. */
    async audit() {
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run({ iframes: false, resultTypes: ['violations'] }));
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      return serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
    },
  };
}
