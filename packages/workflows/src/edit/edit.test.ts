import { undoTurn } from '@mortise/agent/documents';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { editWorkflow, externalEdits, openWorkflowEditor, readWorkflowFile } from '../index.ts';
import { EXPENSES, hostOf, node, started } from '../workflows.fixture.ts';

const author = { kind: 'person' };
const note = (id, more = {}) => ({ op: 'add', id, type: 'set', settings: { values: {} }, ...more });

async function edited(workflow, ops) {
  const host = hostOf(workflow);
  await editWorkflow(host, 'main', ops, { author });
  return Object.fromEntries((await host.read('main')).document.nodes.map(({ id, next }) => [id, next]));
}

test('"after" puts a node into a path, or makes one more parallel branch', async () => {
  const wires = await edited(EXPENSES, [note('log', { after: 'big.false' })]);
  expect(wires).toMatchObject({ big: { true: ['ask'], false: ['log'] }, log: { out: ['save'] } });
  const forked = started(node('fork', 'parallel', undefined, 'a'), node('a', 'join'));
  expect((await edited(forked, [note('b', { after: 'fork' })])).fork).toEqual({ out: ['a', 'b'] });
});

test('null deletes a field, unless every unused field is null', async () => {
  const host = hostOf(started(node('it', 'join', undefined, undefined, { name: 'Mine', retries: 1 })));
  const padding = { type: null, settings: null, next: null, after: null, name: null, retries: null };
  await editWorkflow(host, 'main', [{ op: 'set', id: 'it', ...padding, timeout: 5 }], { author });
  await editWorkflow(host, 'main', [{ op: 'set', id: 'it', retries: null }], { author });
  expect((await host.read('main')).document.nodes[1]).toEqual({ id: 'it', type: 'join', name: 'Mine', timeout: 5 });
});

test('a removed node takes its wires along', async () => {
  const { big, ask } = await edited(EXPENSES, [{ op: 'remove', id: 'save' }]);
  expect([big, ask]).toEqual([{ true: ['ask'] }, { rejected: [] }]);
});

test.each([
  [{ op: 'delete', id: 'ask' }, '"op" cannot be "delete"'],
  [{ op: 'remove', id: 'sav' }, 'Did you mean save'],
  [note('save'), '"save" exists'],
  [note('my-node'), '"id" must be up to 64 letters'],
  [note('log', { after: 'big' }), 'must name a port: big.true or big.false'],
  [{ op: 'set', id: 'notify', url: 'https://api.test/' }, 'settings go in "settings"'],
  [{ op: 'set', id: 'notify', retries: 99 }, 'from 0 to 10'],
  [{ op: 'set', id: 'notify', next: 'big' }, 'cycle'],
  [JSON.parse('{"op":"set","id":"notify","settings":{"__proto__":{"a":1}}}'), 'no setting "__proto__"'],
])('%j refuses its whole batch', async (op, says) => {
  const host = hostOf(EXPENSES);
  await expect(editWorkflow(host, 'main', [note('first'), op], { author })).rejects.toThrow(says);
  expect(await host.read('main')).toEqual({ document: EXPENSES, revision: 0 });
});

const id = fc.constantFrom('big', 'ask', 'save', 'notify', 'x', 'y');
const operation = fc.oneof(
  fc.record({ id, after: fc.constantFrom(undefined, 'start', 'big.true', 'save') }).map((op) => note(op.id, op)),
  fc.record({ op: fc.constant('remove'), id }),
  fc.record({ op: fc.constant('set'), id, name: fc.option(fc.string()), next: fc.record({ error: fc.option(id) }) }),
);

test('any edits can be undone, written to a file, and told from the file', async () => {
  const property = fc.asyncProperty(fc.array(operation, { minLength: 3 }), async (ops) => {
    const host = hostOf(EXPENSES);
    for (const op of ops) {
      await editWorkflow(host, 'main', [op], { author, turn: 'turn' }).catch(({ name }) =>
        expect(name).toBe('EditRefused'),
      );
    }
    const { document } = await host.read('main');
    const text = readWorkflowFile(JSON.stringify(EXPENSES, null, 2)).write(document);
    expect(readWorkflowFile(text).workflow).toEqual(document);

    const editor = openWorkflowEditor(EXPENSES);
    for (const edit of externalEdits(EXPENSES, document)) editor.apply(edit.operation);
    expect(new Set(editor.document.nodes)).toEqual(new Set(document.nodes));

    await undoTurn(host, openWorkflowEditor, { id: 'main', turn: 'turn', author });
    expect((await host.read('main')).document).toEqual(EXPENSES);
  });
  await fc.assert(property, { seed: 6, numRuns: 100 });
});

test('a file keeps its layout, and the fields that are not ours', () => {
  const text = `\ufeff${JSON.stringify({ title: 'Mine', ...EXPENSES }, null, '\t').replaceAll('\n', '\r\n')}`;
  const { workflow, write } = readWorkflowFile(text);
  const editor = openWorkflowEditor(workflow);
  editor.apply({ op: 'set', id: 'save', path: ['settings', 'table'], value: 'claims' });
  expect(write(editor.document)).toBe(text.replace('"expenses"', '"claims"'));
});
