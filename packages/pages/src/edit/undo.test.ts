import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyCommit, externalEdits, openPageEditor } from '../index.ts';
import { findNode, idsOf, openPage } from '../pages.fixture.ts';
import { batches, resolve, unlessRefused, variedPage } from './random-edits.fixture.ts';

test('a batch replays, its inverse restores the page exactly, and a refused one leaves it alone', async () => {
  let committed = 0;
  const property = fc.asyncProperty(fc.array(batches, { minLength: 1, maxLength: 6 }), async (all) => {
    const { edit, page } = openPage(variedPage());
    for (const ops of all) {
      const before = await page();
      const copy = structuredClone(before);
      const commit = await unlessRefused(edit(resolve(ops, before)));
      const after = await page();
      expect(before).toStrictEqual(copy);
      if (!commit) {
        expect(after).toBe(before);
        continue;
      }
      committed++;
      const stored = JSON.parse(JSON.stringify(commit));
      expect(new Set(idsOf(after)).size).toBe(idsOf(after).length);
      expect(applyCommit(before, stored)).toStrictEqual(after);
      const editor = openPageEditor(after);
      for (const { inverse } of stored.edits.reverse()) editor.apply(inverse);
      expect(editor.document).toStrictEqual(before);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
  expect(committed).toBeGreaterThan(300);
});

test('turns undone from the last to the first give the page that they began with', async () => {
  const property = fc.asyncProperty(fc.array(batches, { minLength: 2, maxLength: 8 }), async (all) => {
    const { edit, page, undo } = openPage(variedPage());
    for (const [index, ops] of all.entries())
      await unlessRefused(edit(resolve(ops, await page()), `turn${index >> 1}`));
    for (let turn = all.length >> 1; turn >= 0; turn--) expect((await undo(`turn${turn}`)).kept).toEqual([]);
    expect(await page()).toStrictEqual(variedPage());
  });
  await fc.assert(property, { seed: 2, numRuns: 300 });
});

test('an undo takes away only nodes that its own turn added, whatever came between', async () => {
  const step = fc.record({ by: fc.constantFrom('person', 'a', 'b', 'c'), ops: batches.map((ops) => ops.slice(0, 2)) });
  const steps = fc.array(step, { minLength: 8, maxLength: 16 });
  const property = fc.asyncProperty(steps, fc.shuffledSubarray(['a', 'b', 'c']), async (all, turns) => {
    const { edit, page, undo } = openPage(variedPage());
    const addedBy = new Map(idsOf(variedPage()).map((id) => [id, 'person']));
    for (const { by, ops } of all) {
      const before = await page();
      const commit = await unlessRefused(edit(resolve(ops, before), by === 'person' ? undefined : by));
      for (const id of idsOf(await page())) if (!addedBy.has(id)) addedBy.set(id, by);
      // What replaces a node has its id, and comes and goes with the turn that replaced it.
      for (const { operation } of commit?.edits ?? []) {
        if (operation.op === 'insert' && findNode(before, operation.node.id)) addedBy.set(operation.node.id, 'any');
      }
    }
    for (const turn of turns) {
      const before = idsOf(await page());
      await undo(turn);
      const after = new Set(idsOf(await page()));
      expect(before.filter((id) => !after.has(id) && ![turn, 'any'].includes(addedBy.get(id)))).toEqual([]);
    }
  });
  await fc.assert(property, { seed: 3, numRuns: 300 });
});

test('undo keeps a wrapper that holds an older node with nowhere to go back to', async () => {
  const { edit, node, undo } = openPage();
  const wrap = [
    { op: 'insert', markup: '<Section id="wrapper"/>' },
    { op: 'move', id: 'price', parent: 'wrapper' },
  ];
  await edit(wrap, 'turn');
  await edit([{ op: 'remove', id: 'card' }]);
  const { kept } = await undo('turn');
  expect(await node('price')).toMatchObject({ children: '3 euros' });
  expect(kept.map(({ id }) => id)).toEqual(['wrapper', 'price']);
});

test('the edits found between two versions of a page turn one into the other, and back', async () => {
  const property = fc.asyncProperty(fc.array(batches, { minLength: 1, maxLength: 10 }), async (all) => {
    const { edit, page } = openPage(variedPage());
    for (const ops of all) await unlessRefused(edit(resolve(ops, await page())));
    const [first, last] = [variedPage(), await page()];
    expect(applyCommit(first, { edits: externalEdits(first, last) })).toStrictEqual(last);
    expect(applyCommit(last, { edits: externalEdits(last, first) })).toStrictEqual(first);
  });
  await fc.assert(property, { seed: 4, numRuns: 300 });
});
