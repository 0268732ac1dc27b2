import { expect, test } from 'vitest';
import { commitBatch, fieldKey, MemoryStore, undoTurn, unseenWrites } from './index.ts';

/** The least document that there is: one item, whose fields are set one at a time. */
function openEditor(document) {
  const editor = {
    document,
    apply([field, value]) {
      const before = editor.document[field];
      if (before === value) return undefined;
      editor.document = { ...editor.document, [field]: value };
      const change = { action: 'changed', subject: 'item', id: 'item', fields: [field] };
      return { operation: [field, value], inverse: [field, before], writes: [fieldKey('item', field)], change };
    },
  };
  return editor;
}

function setUp() {
  const store = new MemoryStore({ d: { a: 0, b: 0 } });
  const write = (turn, values) =>
    commitBatch(store, 'd', { author: { kind: turn ? 'agent' : 'person' }, turn }, ({ document }) => {
      const editor = openEditor(document);
      const edits = Object.entries(values).flatMap((operation) => editor.apply(operation) ?? []);
      return { document: editor.document, edits };
    });
  const undo = (turn) => undoTurn(store, openEditor, { id: 'd', turn, author: { kind: 'person' } });
  return { store, write, undo, current: async () => (await store.read('d')).document };
}

test('racing batches both land, and one that changes nothing is no commit', async () => {
  const { write, current } = setUp();
  const commits = await Promise.all([write('t', { a: 1 }), write(undefined, { b: 2 })]);
  expect(commits.map(({ revision }) => revision)).toEqual([1, 2]);
  expect(await current()).toEqual({ a: 1, b: 2 });
  expect(await write('t', { a: 1 })).toBeUndefined();
});

test("undo keeps a person's edit, and says so", async () => {
  const { write, undo, current } = setUp();
  await write('t', { a: 1, b: 1 });
  await write(undefined, { b: 5 });
  expect((await undo('t')).kept).toMatchObject([{ fields: ['b'] }]);
  expect(await current()).toEqual({ a: 0, b: 5 });
  expect((await undo('t')).commit).toBeUndefined();
});

test('turns are undone one after another', async () => {
  const { write, undo, current } = setUp();
  await write('first', { a: 1 });
  await write('second', { a: 2 });
  await undo('second');
  await undo('first');
  expect(await current()).toEqual({ a: 0, b: 0 });
});

test('a write by someone else is unseen until a read shows that field', async () => {
  const { store, write } = setUp();
  const read = (revision, ...shown) => ({ document: 'd', revision, run: 'r', shown });
  await write(undefined, { a: 1 });
  await write('r', { b: 1 });
  const key = fieldKey('item', 'a');
  expect(await unseenWrites(store, 'd', [read(0, 'item'), read(2, fieldKey('item', 'b'))], 'r')).toEqual([key]);
  expect(await unseenWrites(store, 'd', [read(0), read(1, key)], 'r')).toEqual([]);
  expect(await unseenWrites(store, 'd', [read(0), read(1, 'item')], 'r')).toEqual([]);
});
