import { MemoryTables } from '@mortise/pages';
import { describe, expect, it } from 'vitest';
import { customers, openTables } from './tables.fixture.ts';

const table = 'customers';
const hosts = {
  SQLite: async (grants) => {
    const { request } = await openTables();
    return (rest) => request({ table, ...rest }, grants);
  },
  memory: async (grants) => {
    const tables = new MemoryTables([customers], grants);
    return (rest) => tables.request({ table, ...rest });
  },
};

describe.each(Object.keys(hosts))('tables in %s', (host) => {
  const open = async (...grants) => {
    const ask = await hosts[host](grants.length > 0 ? grants.map((grant) => ({ table, ...grant })) : undefined);
    const ids = async (rest) => (await ask({ verb: 'list', ...rest })).rows.map(({ id }) => id).join('');
    const groups = async (rest) => (await ask({ verb: 'summarise', ...rest })).groups.map(Object.values);
    return { ask, ids, groups };
  };

  it('searches any script, in any case, and takes wildcards for text', async () => {
    const { ids } = await open();
    const found = {
      éMILE: '1',
      伟贸: '2',
      '100%': '3',
      a_b: '3',
      '"1000" \\': '4',
      ＡＣＭＥ: '3',
      'pro example': '13',
    };
    for (const [search, wanted] of Object.entries({ ...found, name: '', true: '', '!': '' })) {
      expect([search, await ids({ search })]).toEqual([search, wanted]);
    }
  });

  it('sorts by type with empty cells last, filters and pages', async () => {
    const { ask, ids } = await open();
    expect(await ids({ sort: 'spend' })).toBe('2134');
    expect(await ids({ sort: 'spend', descending: true })).toBe('3124');
    expect(await ids({ sort: 'name' })).toBe('3412');
    expect(await ids({ sort: 'createdAt', descending: true })).toBe('4321');
    expect(await ids({ where: { active: false } })).toBe('24');
    expect(await ids({ where: { plan: null } })).toBe('4');
    expect(await ids({ where: { spend: { min: '10' }, since: { max: '2026-02-01' } } })).toBe('1');
    expect(await ask({ verb: 'list', where: { plan: 'pro' }, limit: 1 })).toMatchObject({
      rows: [{ id: '1' }],
      total: 2,
    });
    expect(await ask({ verb: 'list', where: { plan: 'Pro' }, offset: 9 })).toEqual({ rows: [], total: 2 });
    await expect(ids({ limit: 1001 })).rejects.toThrow('1000 at most');
  });

  it('summarises', async () => {
    const { groups } = await open();
    expect(await groups({ measure: 'sum', field: 'spend', by: 'since', period: 'month' })).toEqual([
      ['2026-01', 129],
      ['2026-03', 1000.5],
      [null, 0],
    ]);
    expect((await groups({ measure: 'count', by: 'active' })).flat()).toEqual([false, 2, true, 2]);
    expect(await groups({ measure: 'average', field: 'spend', where: { id: 9 } })).toEqual([[null, null]]);
    await expect(groups({ measure: 'max', field: 'name' })).rejects.toThrow('needs a number field of customers: spend');
  });

  it('adds, changes and removes rows, and names every wrong value', async () => {
    const { ask, ids } = await open();
    await expect(ask({ verb: 'add', values: { email: 'x', since: '2026-02-30' } })).rejects.toThrow(
      'name is required. email must be an email address, not "x". since must be a date',
    );
    await expect(ask({ verb: 'add', values: { nmae: 'x' } })).rejects.toThrow('Did you mean name?');
    await ask({ verb: 'remove', id: '4' });
    expect(await ask({ verb: 'add', values: { name: 'Dee', spend: '1,200.50' } })).toEqual({ id: '5' });
    await ask({ verb: 'update', id: '5', values: { since: '2026年3月9日' } });
    const { rows, total } = await ask({ verb: 'list', offset: 3 });
    expect([total, rows]).toMatchObject([
      4,
      [{ name: 'Dee', spend: 1200.5, since: '2026-03-09', plan: null, active: false }],
    ]);
    expect(await ids({ search: 'bolt' })).toBe('');
  });

  it('keeps a field that is not granted out of rows, filters, sorts, searches and summaries', async () => {
    const { ask, ids, groups } = await open({ verb: 'list', fields: ['name'] });
    expect(Object.keys((await ask({ verb: 'list' })).rows[0])).toEqual(['id', 'name', 'createdAt']);
    expect((await ask({ verb: 'describe' })).fields).toEqual([customers.fields[0]]);
    expect(await ids({ search: 'example.com' })).toBe('');
    for (const rest of [{ sort: 'spend' }, { where: { spend: { min: 1 } } }, { fields: ['spend'], search: '9' }]) {
      await expect(ids(rest)).rejects.toThrow('may not use the field "spend"');
    }
    await expect(ids({ sort: 'spnd' })).rejects.toThrow(
      /^This page may not use the field "spnd" of the table customers.$/,
    );
    await expect(groups({ measure: 'count', by: 'email' })).rejects.toThrow('may not');
    await expect(ask({ verb: 'remove', id: '1' })).rejects.toThrow('may not remove');
    await expect(ask({ verb: 'describe', table: 'staff' })).rejects.toThrow('no table "staff"');
  });

  it('lets a form add rows and learn nothing of them', async () => {
    const { ask, ids, groups } = await open({ verb: 'add', fields: ['name'] });
    expect(await ask({ verb: 'add', values: { name: 'Dee' } })).toEqual({ id: '' });
    await expect(ask({ verb: 'add', values: { name: 'Dee', plan: 'Pro' } })).rejects.toThrow('may not');
    await expect(ask({ verb: 'update', id: '1', values: {} })).rejects.toThrow('may not');
    await expect(ids({})).rejects.toThrow('may not read');
    await expect(groups({ measure: 'count' })).rejects.toThrow('may not');
  });

  it('answers the granted summary and no variation of it', async () => {
    const summary = { measure: 'sum', field: 'spend', by: 'since', period: 'year' };
    const { groups, ids } = await open({
      verb: 'summarise',
      summary,
      fields: ['spend', 'since'],
      where: { plan: 'Pro' },
    });
    expect(await groups(summary)).toEqual([['2026', 1120.5]]);
    expect(await groups({ ...summary, where: { plan: 'Pro' } })).toEqual([['2026', 1120.5]]);
    const narrowed = [{ id: 1 }, { spend: { min: 500 } }, { plan: 'Free' }].map((where) => ({ where }));
    for (const change of [{ period: 'day' }, { period: undefined }, { by: 'id' }, { measure: 'max' }, ...narrowed]) {
      await expect(groups({ ...summary, ...change })).rejects.toThrow('may not');
    }
    await expect(ids({})).rejects.toThrow('may not');
  });

  it('lets a summary be narrowed only by the fields that the page names', async () => {
    const summary = { measure: 'sum', field: 'spend' };
    const { groups } = await open({ verb: 'summarise', summary, narrowBy: ['plan'] });
    expect(await groups({ ...summary, where: { plan: 'Free' } })).toEqual([[null, 9]]);
    await expect(groups({ ...summary, where: { id: 1 } })).rejects.toThrow('may not');
    await expect(groups({ ...summary, by: 'spend' })).rejects.toThrow('may not');
  });

  it("holds a grant's condition, and does not add two grants up", async () => {
    const where = { plan: 'Pro' };
    const { ask, ids } = await open(
      { verb: 'list', fields: ['name'] },
      { verb: 'list', fields: ['name', 'spend'], where },
      { verb: 'update', fields: ['name', 'plan'], where },
      { verb: 'add', fields: ['name'], where },
    );
    expect(await ids({})).toBe('1234');
    expect(await ids({ fields: ['spend'] })).toBe('13');
    await expect(ask({ verb: 'update', id: '2', values: { name: 'x' } })).rejects.toThrow('has no row "2"');
    await expect(ask({ verb: 'update', id: '1', values: { plan: 'Free' } })).rejects.toThrow('may not write');
    await ask({ verb: 'add', values: { name: 'Dee' } });
    expect(await ids({ where })).toBe('135');
  });
});

it("keeps one workspace's tables from another", async () => {
  const { store } = await openTables();
  expect(await store.workspace('two').tables.schemas()).toEqual([]);
});
