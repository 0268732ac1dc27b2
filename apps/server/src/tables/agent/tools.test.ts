import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { expect, it, onTestFinished } from 'vitest';
import { call, edit, mockModel, serveInProcess } from '../../api/client.fixture.ts';
import { customers } from '../tables.fixture.ts';

const { name: table, ...contents } = customers;
const create = { op: 'create', table, ...contents };
const editTables = (...ops) => call('edit_tables', { ops });
const done = { text: 'Done.' };
const lines = (changes) => changes.map(({ action, subject }) => `${action} ${subject}`);

async function open(replies, ...ops) {
  const model = await mockModel(replies);
  const server = await serveInProcess({ env: model.env });
  const byHand = (...ops) => server.call('POST', '/tables/edits', { ops });
  if (ops.length > 0) await byHand(...ops);
  const page = await server.openPage();
  /** What the model was last told, besides its own words. */
  const told = () =>
    model.requests.at(-1).messages.flatMap(({ role, content }) => (role === 'assistant' ? [] : content));
  const asPage = (request) => server.call('POST', `/pages/${page.id}/data`, { table, ...request });
  const names = async () =>
    (await server.call('POST', '/tables/query', { verb: 'list', table })).body.rows.map(({ name }) => name);
  return { ...server, model, page, told, byHand, asPage, names };
}

it('builds a data app in one plan, and undoes it but for the row that a person added', async () => {
  const markup = `<Heading>Customers</Heading><Table table="customers"/><Form table="customers"/><Chart table="customers" by="plan" field="spend"/>`;
  const steps = [
    { step_id: '1', name: 'Table', tool: 'edit_tables', args: { ops: [create] }, depends_on: [] },
    {
      step_id: '2',
      name: 'Page',
      tool: 'diff_update_page_dsl',
      args: { ops: [{ op: 'insert', markup }] },
      depends_on: ['1'],
    },
  ];
  const { model, page, asPage, names } = await open([call('submit_plan', { steps }), done]);
  const turn = await page.ask('A customer list with search, an add form and a sales chart');
  expect(model.requests).toHaveLength(2);
  expect(lines(turn.end.changes).slice(0, 3)).toEqual([
    'added Table "customers"',
    'added 4 rows of "customers"',
    'added Heading "Customers"',
  ]);
  expect(page.stream.dataOf('table')).toEqual([{ table }]);

  expect((await asPage({ verb: 'add', values: { name: 'Mine' } })).status).toBe(200);
  expect((await asPage({ verb: 'remove', id: '1' })).status).toBe(403);
  const { body } = await page.undo(turn.id);
  expect(lines(body.kept)).toEqual(['added Table "customers"']);
  expect(await names()).toEqual(['Mine']);
  expect((await asPage({ verb: 'list' })).status).toBe(403);
});

it('tells the model of the tables once, and again when their fields change', async () => {
  const { page, told, byHand } = await open([done, done, done], create);
  await page.ask('One');
  expect(told().at(-1)).toContain(
    'customers(name*, email email, plan Free|Pro, spend number, since date, active checkbox) 4 rows',
  );
  await page.ask('Two');
  expect(told().at(-1)).not.toContain('customers');
  await byHand({ op: 'alter', table, fields: [{ name: 'city' }] });
  await page.ask('Three');
  expect(told().at(-1)).toContain('city) 4 rows');
});

it("refuses to write over a row that it has not seen as it is, and shows it the person's value", async () => {
  const update = editTables({ op: 'update', table, rows: [{ id: 2, spend: 1 }] });
  const { page, told, byHand, openPage } = await open(
    [call('read_tables', { table, search: '张' }), done, update, update, done],
    create,
  );
  await page.ask('Find 张');
  expect(told().at(-1)).toContain('1 found:\n2 ["张伟贸易",null,"Free",9,');
  await byHand({ op: 'update', table, rows: [{ id: 2, spend: 77 }] });
  const turn = await page.ask('Set it to 1');
  expect(told().at(-2)).toMatch(/^Refused.*"Free",77,/s);
  expect(turn.end.changes).toMatchObject([{ action: 'changed', subject: '1 row of "customers"', fields: ['spend'] }]);

  await page.undo(turn.id);
  expect((await openPage(page.id)).stream.dataOf('synced')).toEqual([{ undone: [turn.id] }]);
});

it('refuses to drop data unasked, and a page that names what does not exist', async () => {
  const markup = '<Table table="customer"/><Chart table="customers" by="plan" field="spent"/>';
  const { page, told, names } = await open(
    [editTables({ op: 'drop_table', table }), edit({ op: 'insert', markup }), done],
    create,
  );
  expect((await page.ask('Tidy up')).end.changes).toEqual([]);
  expect(told().at(-2)).toContain('This would delete the 4 rows of customers. If the user asked');
  expect(told().at(-1)).toMatch(
    /no table "customer". Did you mean customers\?.*no field "spent". Did you mean spend\?/s,
  );
  expect(await names()).toHaveLength(4);
});

it('lets a page whose table is gone be edited', async () => {
  const { page, byHand } = await open([], create);
  await page.edit({ op: 'insert', markup: '<Table table="customers"/>' });
  await byHand({ op: 'drop_table', table, discard: true });
  expect((await page.edit({ op: 'insert', markup: '<Text>Hi</Text>' })).status).toBe(200);
});

it("serves both tools over MCP, and lists each call for undo under the client's name", async () => {
  const { origin, token, call: api, names } = await open([], create);
  const client = new Client({ name: 'Outsider', version: '1' });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/api/mcp', origin), { requestInit }));
  onTestFinished(() => client.close());
  const use = async (name, args) => (await client.callTool({ name, arguments: args })).content[0].text;

  expect(await use('read_tables', { table, measure: 'sum', field: 'spend' })).toContain('1129.5');
  await use('read_tables', { table });
  expect(await use('edit_tables', { ops: [{ op: 'remove', table, ids: ['1', '2'] }] })).toMatch(/^Done/);
  const [{ turn, author }] = (await api('GET', '/tables/history')).body.turns;
  expect([author.name, (await names()).length]).toEqual(['Outsider', 2]);
  await api('POST', '/tables/undo', { turn });
  expect(await names()).toHaveLength(4);
});
