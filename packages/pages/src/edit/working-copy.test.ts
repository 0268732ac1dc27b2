import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyPatch, diffJson, EditRefused, editPage, WorkingCopy } from '../index.ts';
import { catalog, openPage, pageOf, person, SHOP } from '../pages.fixture.ts';
import { batches, resolve, unlessRefused, variedPage } from './random-edits.fixture.ts';

test('a copy ends as the host does, however proposals and commits cross, and so does a mirror of patches', async () => {
  const step = fc.record({ act: fc.constantFrom('propose', 'agent', 'try', 'send', 'receive'), ops: batches });
  let crossed = 0;
  const property = fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 25 }), async (steps) => {
    const { host, edit, page, commits } = openPage(variedPage());
    const copy = new WorkingCopy(await host.read('home'), catalog);
    const outbox = [];
    let [received, shown, mirror] = [0, copy.page, structuredClone(copy.page)];
    const acts = {
      agent: async (ops, turn) => unlessRefused(edit(resolve(ops, await page()), turn)),
      try: (ops) => copy.allows(resolve(ops, copy.page)),
      async propose(given, turn) {
        const ops = resolve(given.slice(0, 1), copy.page);
        if (await unlessRefused((async () => copy.propose(turn, ops))())) outbox.push({ turn, ops });
      },
      async send() {
        for (const { turn, ops } of outbox.splice(0)) {
          copy.settle(turn, (await unlessRefused(editPage(host, 'home', ops, { author: person, turn })))?.revision);
        }
      },
      async receive() {
        const news = (await commits()).slice(received);
        for (const commit of news) copy.follow(commit);
        received += news.length;
        if (news.length > 0 && outbox.length > 0) crossed++;
      },
    };
    for (const [index, { act, ops }] of [...steps, { act: 'send' }, { act: 'receive' }].entries()) {
      await acts[act](ops, `turn${index}`);
      mirror = applyPatch(mirror, structuredClone(diffJson(shown, copy.page)));
      shown = copy.page;
      expect(mirror).toEqual(shown);
    }
    expect(copy.page).toEqual(await page());
  });
  await fc.assert(property, { seed: 5, numRuns: 150 });
  expect(crossed).toBeGreaterThan(20);
});

test('a proposal shows at once, and a refused one leaves nothing behind', () => {
  const copy = new WorkingCopy({ document: pageOf(SHOP), revision: 0 }, catalog);
  copy.propose('a', [{ op: 'set', id: 'price', text: '4 euros' }]);
  const half = [
    { op: 'remove', id: 'top' },
    { op: 'remove', id: 'nothing' },
  ];
  expect(() => copy.propose('b', half)).toThrow(EditRefused);
  expect(copy.node('price').children).toBe('4 euros');
  copy.settle('a');
  expect(copy.page).toEqual(pageOf(SHOP));
});

test('the patch of an edit does not grow with the page, and spares the nodes that it leaves alone', () => {
  const before = pageOf(Array.from({ length: 2000 }, (_, n) => `<Card id="c${n}" title="Card"/>`).join(''));
  const copy = new WorkingCopy({ document: before, revision: 0 }, catalog);
  copy.propose('a', [{ op: 'set', id: 'c900', props: { title: 'New' } }]);
  const patch = diffJson(before, copy.page);
  expect(JSON.stringify(patch).length).toBeLessThan(200);
  const { children } = applyPatch(before, patch);
  expect(children.filter((node, index) => node !== before.children[index])).toEqual([copy.node('c900')]);
});
