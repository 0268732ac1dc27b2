import { emptyPage, grantsOf, MemoryTables, readMarkup } from '@mortise/pages';
import { expect, test } from 'vitest';
import { catalog } from './catalog.ts';

const all = ['name', 'team', 'salary'];
const staff = {
  name: 'staff',
  fields: all.map((name) => ({ name, type: name === 'salary' ? 'number' : 'text' })),
  rows: [{ name: 'Ada', team: 'Sales', salary: 90 }],
};
const grants = (markup) => grantsOf({ ...emptyPage(), children: readMarkup(markup).nodes }, catalog, [staff]);
const sales = { team: 'Sales' };

test.each([
  ["<Form table='staff'/>", [{ verb: 'add', fields: all }]],
  ["<Form table='staff' fields={['team']}/>", [{ verb: 'add', fields: ['team'] }]],
  ["<Form table='staff'><Grid><Field name='name' label='Who'/></Grid></Form>", [{ verb: 'add', fields: ['name'] }]],
  ["<Form table='staff' workflow='Hire'/>", [{ verb: 'describe', fields: all }]],
  ["<Table table='staff'/>", [{ verb: 'list', fields: all }]],
  [
    "<Table table='staff' columns={['name:badge']} where={{team:'Sales'}}/>",
    [{ verb: 'list', fields: ['name'], where: sales }],
  ],
  ["<Table table='staff' columns={['name']} where={{team:state.team}}/>", [{ verb: 'list', fields: ['name', 'team'] }]],
  [
    "<Table table='staff' columns={['name']} allow={['update','remove']} where={{team:'Sales'}}/>",
    [
      { verb: 'list', fields: ['name'], where: sales },
      { verb: 'update', fields: ['name'], where: sales },
      { verb: 'remove', fields: [], where: sales },
    ],
  ],
  ["<Table table='staff' allow={state.verbs}/>", [{ verb: 'list', fields: all }]],
  ["<Stat label='People' table='staff'/>", [{ verb: 'summarise', fields: [], summary: { measure: 'count' } }]],
  [
    "<Chart table='staff' by='team' field='salary'/>",
    [{ verb: 'summarise', fields: ['team', 'salary'], summary: { measure: 'sum', field: 'salary', by: 'team' } }],
  ],
  [
    "<Stat table='staff' field='salary' where={{team:state.team}}/>",
    [
      {
        verb: 'summarise',
        fields: ['team', 'salary'],
        summary: { measure: 'sum', field: 'salary' },
        narrowBy: ['team'],
      },
    ],
  ],
  ["<Chart table='staff' by={state.by}/>", []],
  ['<Table table={state.table}/><Form table={state.table}/><Stat table={state.table}/>', []],
  ["<Table rows={[['staff']]}/><Form/>", []],
])('%s is granted no more than it needs', (markup, expected) => {
  expect(grants(markup)).toEqual(expected.map((grant) => ({ table: 'staff', ...grant })));
});

test('a form and a total do not give the rows away', async () => {
  const tables = new MemoryTables([staff], grants("<Form table='staff'/><Stat table='staff' field='salary'/>"));
  const total = { table: 'staff', verb: 'summarise', measure: 'sum', field: 'salary' };
  expect((await tables.request(total)).groups[0].value).toBe(90);
  for (const request of [
    { table: 'staff', verb: 'list' },
    { ...total, by: 'name' },
    { ...total, where: { name: 'Ada' } },
  ]) {
    await expect(tables.request(request)).rejects.toThrow('may not');
  }
});
