import fc from 'fast-check';
import { expect, test } from 'vitest';
import { after, converse, write } from '../agent/agent.fixture.ts';
import { batches, resolve, unlessRefused, variedPage } from '../edit/random-edits.fixture.ts';
import { editPage, listVersions, readVersion, restoreVersion, walkNodes } from '../index.ts';
import { findNode, idsOf, openPage, person } from '../pages.fixture.ts';

const retitle = (id, title) => [{ op: 'set', id, props: { title } }];
const withoutLocks = (page) => JSON.parse(JSON.stringify(page, (key, value) => (key === 'locked' ? undefined : value)));
const lockedIn = (page) => [...walkNodes(page)].filter((node) => node.locked);

test('the history gathers a turn, and a run of hand edits with their undos, into one version each', async () => {
  const { host, edit, undo, commits } = openPage();
  await edit(retitle('top', 'One'), 'turn');
  await edit(retitle('card', 'Two'));
  await editPage(host, 'home', retitle('card', 'Three'), { author: person, turn: 'hand' });
  await undo('hand');
  await edit([{ op: 'remove', id: 'order' }], 'turn');
  await undo('turn');
  await restoreVersion(host, 'home', 1, { author: person, turn: 'back' });
  const versions = listVersions('home', await commits());
  expect(
    versions.map(({ kind, revision, turn, undone, changes }) => [kind, revision, turn, undone, changes.length]),
  ).toEqual([
    ['restore', 7, 'back', false, 2],
    ['undo', 6, undefined, false, 2],
    ['turn', 5, 'turn', true, 2],
    ['hand', 4, undefined, false, 1],
  ]);
  await expect(readVersion(host, 'home', 8)).rejects.toThrow('They run from 0 to 7');
});

test("no mix of the agent's edits, undos, locks and restores loses what the person did", async () => {
  const step = fc.record({
    act: fc.constantFrom('mark', 'add', 'lock', 'agent', 'agent', 'agent', 'undo', 'restore'),
    pick: fc.nat(1000),
    ops: batches.map((ops) => ops.slice(0, 2)),
  });
  const seen = { commits: 0, locked: 0, conflicts: 0, undos: 0, restores: 0 };
  const property = fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 20 }), async (steps) => {
    const { host, edit, page, undo, turn, commits } = converse(variedPage());
    const turns = [];
    const pages = [await page()];
    /** The person signs each of their edits with a class name of its own. */
    const signed = async () => JSON.stringify(await page()).match(/mine-\d+/g) ?? [];
    const idAt = async (pick) => idsOf(await page()).slice(1)[pick % (idsOf(await page()).length - 1)] ?? 'none';
    const record = async () => {
      pages[(await host.read('home')).revision] = await page();
    };
    const byHand = (op) => unlessRefused(edit([op])).then(record);
    const sign = async (pick, name) => byHand({ op: 'set', id: await idAt(pick), props: { className: name } });

    for (const [index, { act, pick, ops }] of steps.entries()) {
      const [before, name] = [await page(), `mine-${index}`];
      if (act === 'mark') await sign(pick, name);
      if (act === 'add') await byHand({ op: 'insert', after: await idAt(pick), markup: `<Card className="${name}"/>` });
      if (act === 'lock') await byHand({ op: 'set', id: await idAt(pick), locked: pick % 4 > 0 });
      if (act === 'agent') {
        // The person edits after the model has read the page, and before its write arrives.
        let meanwhile = before;
        const interrupt = async () => {
          await sign(pick, name);
          meanwhile = await page();
        };
        const { runId, writes } = await turn([after(interrupt, write(...resolve(ops, before)))]);
        turns.push(runId);
        const now = await page();
        for (const node of lockedIn(meanwhile)) expect(findNode(now, node.id)).toEqual(node);
        expect(lockedIn(now)).toHaveLength(lockedIn(meanwhile).length);
        if (JSON.stringify(meanwhile).includes(`"${name}"`)) expect(await signed()).toContain(name);
        seen.commits += Number(now !== meanwhile);
        seen.locked += Number(writes[0].text.includes('has locked'));
        seen.conflicts += Number(writes[0].text.includes('Someone else'));
      }
      if (act === 'undo' && turns.length > 0) {
        const mine = await signed();
        seen.undos += Number(Boolean((await undo(turns[pick % turns.length])).commit));
        expect(await signed()).toEqual(expect.arrayContaining(mine));
        expect(idsOf(await page())).toEqual(expect.arrayContaining(lockedIn(before).map(({ id }) => id)));
      }
      if (act === 'restore') {
        const revision = pick % pages.length;
        const commit = await restoreVersion(host, 'home', revision, { author: person, turn: name });
        await record();
        const now = await page();
        expect(withoutLocks(now)).toEqual(withoutLocks(pages[revision]));
        for (const { id } of lockedIn(before)) expect(findNode(now, id)?.locked ?? !findNode(now, id)).toBe(true);
        if (commit && pick % 2) {
          seen.restores++;
          expect((await undo(name)).kept).toEqual([]);
          expect(await page()).toEqual(before);
        }
      }
      await record();
    }
    for (const { revision } of await commits())
      expect(await readVersion(host, 'home', revision)).toEqual(pages[revision]);
  });
  await fc.assert(property, { seed: 6, numRuns: 120 });
  for (const count of Object.values(seen)) expect(count).toBeGreaterThan(10);
}, 60_000);
