import { catalog } from '@mortise/materials/catalog';
import { editPage } from '@mortise/pages';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { openTables, person } from './tables.fixture.ts';

const subjects = (changes) => changes.map(({ action, subject }) => `${action} ${subject}`);
const alter = (field, rest = {}) => ({ op: 'alter', fields: [field], ...rest });

it('applies a batch whole or not at all, and says where it is wrong', async () => {
  const { edit, rows } = await openTables();
  const before = await rows();
  await expect(
    edit({ op: 'remove', ids: [1] }, { op: 'add', rows: [{ name: 'A' }, { name: 'B', plan: 'Gold' }] }),
  ).rejects.toThrow('ops[1] add: rows[1]: plan must be one of Free, Pro, not "Gold".');
  await expect(edit({ op: 'add', rows: [['A', 'a@example.com']] })).rejects.toThrow(
    'It has 2 values, and needs one for each of',
  );
  await expect(edit({ op: 'add', table: 'customer', rows: [] })).rejects.toThrow('Did you mean customers?');
  await expect(edit({ op: 'add', rows: [{ name: 'x'.repeat(10_001) }] })).rejects.toThrow('10000 characters at most');
  await expect(edit(alter({ name: 'mail', label: 'Email' }))).rejects.toThrow('Two fields are called "email"');
  expect(await rows()).toEqual(before);
});

it('converts values to a new type, and deletes none unless told to', async () => {
  const { edit, column, undo } = await openTables();
  await edit(alter({ name: 'spend', type: 'text' }), { op: 'update', rows: [{ id: 2, spend: '007' }] });
  expect(await column('spend')).toEqual(['120', '007', '1000.5', null]);
  const losses = [
    [alter({ name: 'spend', type: 'number' }), '1 value of spend that the changed field cannot hold, such as "007"'],
    [alter({ name: 'plan', options: ['Free'] }), '2 values of plan'],
    [{ op: 'drop_field', field: 'email' }, '3 values of email'],
    [{ op: 'drop_table' }, 'the 4 rows of customers'],
  ];
  for (const [operation, loss] of losses) await expect(edit(operation)).rejects.toThrow(`This would delete ${loss}`);

  const turn = await edit(alter({ name: 'spend', type: 'number' }, { discard: true }));
  await edit({ op: 'update', rows: [{ id: 4, spend: 5 }] });
  expect(await column('spend')).toEqual([120, null, 1000.5, 5]);
  await undo(turn);
  expect(await column('spend')).toEqual(['120', '007', '1000.5', '5']);
});

it('keeps a table that a turn made, with the rows that people added or edited since', async () => {
  const { edit, column, undo, created } = await openTables();
  await edit({ op: 'add', rows: [{ name: 'Mine' }] }, { op: 'update', rows: [{ id: 2, spend: 10 }] });
  const { changes, kept } = await undo(created);
  expect(subjects(changes)).toEqual(['removed 3 rows of "customers"']);
  expect(subjects(kept)).toEqual(['added Table "customers"', 'added 1 row of "customers"']);
  expect(await column('name')).toEqual(['张伟贸易', 'Mine']);
  expect((await undo(created)).changes).toEqual([]);
});

it('keeps a field that someone has filled in, and what a page names', async () => {
  const { edit, undo, created, workspace, page, tables } = await openTables();
  const turn = await edit(alter({ name: 'city' }), alter({ name: 'notes' }), alter({ name: 'unused' }));
  await edit({ op: 'update', rows: [{ id: 1, city: 'Lyon' }] });
  const host = Object.assign(Object.create(workspace.pages), { catalog });
  const dataSource = { list: { table: 'customers', fields: ['notes'] } };
  await editPage(host, page.id, [{ op: 'page', dataSource }], { author: person });
  expect(subjects((await undo(turn)).kept)).toEqual([
    'added Field "city" of "customers"',
    'added Field "notes" of "customers"',
  ]);

  await undo(await edit({ op: 'create', table: 'spare', fields: [{ name: 'a' }], rows: [['x']] }));
  await undo(created);
  expect((await tables.schemas()).map(({ name }) => name)).toEqual(['customers']);
});

const id = fc.integer({ min: 1, max: 6 });
const anyEdit = fc.oneof(
  fc.record({ op: fc.constant('add'), rows: fc.constant([{ name: 'New' }]) }),
  fc.record({ op: fc.constant('remove'), ids: fc.tuple(id) }),
  fc.record({ op: fc.constant('update'), rows: fc.tuple(fc.record({ id, spend: fc.option(fc.nat(3)) })) }),
  fc
    .record({
      name: fc.constantFrom('spend', 'active', 'plan', 'extra'),
      type: fc.constantFrom('text', 'number', 'checkbox', 'select'),
    })
    .map((field) => alter(field, { discard: true })),
  fc.constantFrom('spend', 'email', 'extra').map((field) => ({ op: 'drop_field', field, discard: true })),
  fc.constant({ op: 'drop_table', discard: true }),
);

it('undoes any run of turns back to the start, and redoes the last', async () => {
  const { edit, rows, undo, tables } = await openTables();
  const state = async () => {
    const [table] = await tables.schemas();
    return table && [table.fields, table.rowCount, await rows()];
  };
  await fc.assert(
    fc.asyncProperty(fc.array(fc.array(anyEdit, { minLength: 1, maxLength: 2 }), { maxLength: 5 }), async (batches) => {
      const done = [];
      for (const ops of batches) {
        const before = await state();
        const turn = await edit(...ops).catch((error) => expect(error.name).toBe('Refusal'));
        if (typeof turn === 'string') done.unshift({ turn, before, after: await state() });
      }
      for (const { turn, before, after } of done) {
        const redone = await undo((await undo(turn)).turn);
        expect(await state()).toEqual(after);
        expect((await undo(redone.turn)).kept).toEqual([]);
        expect(await state()).toEqual(before);
      }
    }),
    { seed: 5, numRuns: 40 },
  );
});

it("never takes a person's later value with an undo", async () => {
  const { edit, rows, undo } = await openTables();
  let count = 0;
  await fc.assert(
    fc.asyncProperty(
      fc.array(anyEdit, { minLength: 1, maxLength: 3 }),
      id,
      fc.constantFrom('spend', 'extra', 'name'),
      async (ops, row, field) => {
        const table = `table${++count}`;
        const attempt = (op) => edit({ ...op, table }).catch(() => undefined);
        const fields = [{ name: 'name' }, { name: 'spend', type: 'number' }];
        const turns = [
          await attempt({
            op: 'create',
            fields,
            rows: [
              ['A', 1],
              ['B', 2],
              ['C', 3],
            ],
          }),
        ];
        for (const op of ops) turns.push(await attempt(op));
        const wrote = await attempt({ op: 'update', rows: [{ id: row, [field]: 4242 }] });
        for (const turn of turns.reverse()) if (turn) await undo(turn);
        if (wrote) expect(String((await rows(table)).find(({ id }) => id === String(row))[field])).toBe('4242');
      },
    ),
    { seed: 5, numRuns: 60 },
  );
});
