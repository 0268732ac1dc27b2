import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { batches, resolve, unlessRefused, variedPage } from '../edit/random-edits.fixture.ts';
import { findNode, idsOf, pageOf, SHOP } from '../pages.fixture.ts';
import { after, converse, EDIT, largePage, plan, read, write } from './agent.fixture.ts';

const setText = (id, text) => ({ op: 'set', id, text });
const outcomes = ({ writes }) =>
  writes.map(({ isError, conflict }) => (conflict ? 'conflict' : isError ? 'refused' : 'ok'));

describe('read before write', () => {
  test('a turn opens with a read, so one edit takes two model calls', async () => {
    const { turn, commits } = converse();
    const { reads, changes, modelCalls, runId } = await turn([write(setText('order', 'Buy'))]);
    expect(reads[0]).toContain('<Button id="order" variant="primary">Order</Button>');
    expect(modelCalls).toBe(2);
    expect(changes).toEqual([
      { action: 'changed', subject: 'Button "Buy"', id: 'order', fields: ['text'], document: 'home' },
    ]);
    expect(await commits()).toMatchObject([{ author: { kind: 'agent' }, turn: runId }]);
  });

  test('a read counts only if it came in this run, before the arguments were written', async () => {
    const { turn, commits } = converse(undefined, { openWith: [], planning: false });
    const edit = write(setText('order', 'Buy'));
    await turn([read()]);
    const result = await turn([{ calls: [...read().calls, ...edit.calls] }, edit]);
    expect(outcomes(result)).toEqual(['refused', 'ok']);
    expect(result.writes[0].text).toContain('read the page first');
    expect(await commits()).toHaveLength(1);
  });

  test('a subtree is replaced only once it was read in full, which the refusal sees to', async () => {
    const replace = write({ op: 'replace', id: 'top', markup: '<Card/>' });
    const unread = await converse(largePage()).turn([replace, replace]);
    expect(outcomes(unread)).toEqual(['refused', 'ok']);
    expect(unread.writes[0].text).toContain('variant="primary"');
    expect(outcomes(await converse(largePage()).turn([read({ nodeId: 'top' }), replace]))).toEqual(['ok']);
  });

  test('css replaces the sheet only once it was read, and adding a rule does not count as reading it', async () => {
    const { turn, page } = converse(largePage({ css: '.old{top:0}' }));
    const css = write({ op: 'page', css: '.new{top:1px}' });
    const result = await turn([write({ op: 'page', addCss: '.more{top:2px}' }), css, css]);
    expect(outcomes(result)).toEqual(['ok', 'refused', 'ok']);
    expect(result.writes[1].text).toContain('.old{top:0}');
    expect((await page()).css).toBe('.new{top:1px}');
  });
});

describe("a person's edit wins", () => {
  test('a write to the same field is refused with the current value, and may then be repeated', async () => {
    const { turn, edit, node } = converse();
    const mine = write(setText('order', 'Buy'), setText('intro', 'Closed'));
    const check = async () =>
      expect([(await node('order')).children, (await node('intro')).children]).toEqual(['Reserve', 'Open every day']);
    const result = await turn([after(() => edit([setText('order', 'Reserve')]), mine), after(check, mine)]);
    expect(outcomes(result)).toEqual(['conflict', 'ok']);
    expect(result.writes[0].text).toContain('>Reserve</Button>');
  });

  test('edits to other fields and other nodes do not conflict', async () => {
    const { turn, edit, node } = converse();
    const theirs = [
      { op: 'set', id: 'order', props: { variant: 'ghost' } },
      { op: 'insert', before: 'order', markup: '<Text>New</Text>' },
      { op: 'remove', id: 'card' },
    ];
    expect(outcomes(await turn([after(() => edit(theirs), write(setText('order', 'Buy')))]))).toEqual(['ok']);
    expect(await node('order')).toMatchObject({ props: { variant: 'ghost' }, children: 'Buy' });
  });

  test('across turns: a change that the opening read had no room for is still protected', async () => {
    const { turn, edit, node } = converse(largePage());
    await turn([read({ nodeId: 'rest' })]);
    const className = `theirs ${'word '.repeat(100)}`;
    await edit(Array.from({ length: 30 }, (_, n) => ({ op: 'set', id: `f${n}`, props: { className } })));
    const result = await turn([write({ op: 'set', id: 'f29', props: { className: 'mine' } })]);
    expect(outcomes(result)).toEqual(['conflict']);
    expect(result.writes[0].text).toContain(className);
    expect((await node('f29')).props.className).toBe(className);
  });

  test('across turns: a change that the opening read shows may be overwritten', async () => {
    const { turn, edit } = converse(largePage());
    await turn([]);
    await edit([setText('order', 'Reserve')]);
    const result = await turn([write(setText('order', 'Buy'))]);
    expect(result.reads[0]).toMatch(/except that now:\n<Button id="order" variant="primary">Reserve<\/Button>$/);
    expect(outcomes(result)).toEqual(['ok']);
  });

  const rewrite = {
    op: 'replace',
    id: 'top',
    markup: '<Card><Text>Open every day</Text><Button>Order</Button></Card>',
  };
  const rewritePage = { op: 'replace', id: 'page', markup: SHOP };
  test.each([
    [setText('intro', 'Closed'), { op: 'remove', id: 'top' }, '>Closed</Text>'],
    [{ op: 'remove', id: 'intro' }, setText('intro', 'Closed'), 'intro was removed'],
    [{ op: 'move', id: 'intro', parent: 'card' }, { op: 'move', id: 'intro', after: 'order' }, 'after price in card'],
    [{ op: 'insert', parent: 'top', markup: '<Text>New</Text>' }, rewrite, '>New</Text>'],
    [{ op: 'remove', id: 'intro' }, rewrite, 'intro was removed'],
    [{ op: 'move', id: 'intro', parent: 'card' }, rewrite, 'after price in card'],
    [{ op: 'remove', id: 'card' }, rewritePage, 'card was removed'],
    [{ op: 'page', state: { a: 1 } }, { op: 'page', state: { a: 2 } }, 'state.a: 1'],
  ])('after their %j, %j is refused', async (theirs, mine, told) => {
    const { turn, edit, commits } = converse();
    const result = await turn([after(() => edit([theirs]), write(mine))]);
    expect(outcomes(result)).toEqual(['conflict']);
    expect(result.writes[0].text).toContain(told);
    expect(await commits()).toHaveLength(1);
  });

  test.each([
    ['told of it', write(rewrite), ['conflict', 'ok']],
    ['reading the subtree again', read({ nodeId: 'top' }), ['ok']],
  ])('a subtree from which they removed a node can be replaced after %s', async (_, first, expected) => {
    const { turn, edit } = converse();
    const result = await turn([after(() => edit([{ op: 'remove', id: 'intro' }]), first), write(rewrite)]);
    expect(outcomes(result)).toEqual(expected);
  });

  test('whatever the model writes and whichever turn is undone, what a person did meanwhile stays', async () => {
    const theirs = fc.tuple(fc.constantFrom('mark', 'add', 'remove'), fc.nat(1000));
    const rounds = fc.array(fc.tuple(theirs, batches, fc.boolean()), { minLength: 1, maxLength: 5 });
    const counts = { ok: 0, conflict: 0, refused: 0 };
    const property = fc.asyncProperty(rounds, async (all) => {
      const { turn, edit, page, undo } = converse(variedPage());
      for (const [round, [[action, at], ops, isUndone]] of all.entries()) {
        const seen = await page();
        const mark = `mark${round}`;
        const [operation] = resolve(
          [
            {
              mark: { op: 'set', id: at, props: { className: mark } },
              add: { op: 'insert', after: at, markup: `<Card className="${mark}"/>` },
              remove: { op: 'remove', id: at },
            }[action],
          ],
          seen,
        );
        let isCommitted = false;
        const theirEdit = async () => {
          isCommitted = Boolean(await unlessRefused(edit([operation])));
        };
        const result = await turn([after(theirEdit, write(...resolve(ops, seen)))]);
        counts[outcomes(result)[0]]++;
        const expectKept = async () => {
          if (action === 'remove') expect(idsOf(await page())).not.toContain(operation.id);
          else expect(JSON.stringify(await page())).toContain(mark);
        };
        if (isCommitted) await expectKept();
        if (isUndone) await undo(result.runId);
        if (isCommitted) await expectKept();
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
    expect(Math.min(counts.ok, counts.conflict)).toBeGreaterThan(30);
  });
});

describe('nothing fails silently', () => {
  test('a refused batch changes nothing, and names each wrong operation with what would be valid', async () => {
    const { turn, commits } = converse();
    const { writes, changes } = await turn([
      write(
        setText('order', 'Buy'),
        { op: 'insert', markup: '<Buton/>' },
        { op: 'remove', id: 'prise' },
        { op: 'move' },
      ),
    ]);
    expect(writes[0].text.split('\n')).toEqual([
      'Refused; none of the operations was applied.',
      expect.stringMatching(/^ops\[1\] insert: <Buton> is not a component. Did you mean Button\? Valid: Section/),
      'ops[2] remove: there is no node "prise". Did you mean price (Text "3 euros")?',
      'ops[3] move: move needs "id".',
    ]);
    expect([changes, await commits()]).toEqual([[], []]);
  });

  test.each([
    [[setText('order', 'Order')]],
    [[{ op: 'move', id: 'order', after: 'intro' }]],
    [[{ op: 'replace', id: 'page', markup: SHOP }]],
    [[setText('order', 'Buy'), setText('order', 'Order')]],
    [
      [
        { op: 'page', state: { a: 1 } },
        { op: 'page', state: { a: null } },
      ],
    ],
  ])('%j changes nothing and is no commit', async (ops) => {
    const { turn, commits } = converse();
    const { writes, changes } = await turn([write(...ops)]);
    expect(writes).toMatchObject([{ isError: false, text: expect.stringContaining('No change') }]);
    expect([changes, await commits()]).toEqual([[], []]);
  });

  test('a write that was unread, in conflict, for no page or not stored is not listed as having run', async () => {
    const mine = write(setText('order', 'Buy'));
    const unread = converse(undefined, { openWith: [] });
    const inConflict = converse();
    const missing = converse();
    const unstored = converse();
    unstored.host.append = () => Promise.reject(new Error('The disk is full.'));
    const results = [
      await unread.turn([mine]),
      await inConflict.turn([after(() => inConflict.edit([setText('order', 'Reserve')]), mine)]),
      await missing.turn([{ calls: [{ name: EDIT, arguments: { pageId: 'other', ops: [setText('order', 'Buy')] } }] }]),
      await unstored.turn([mine]),
    ];
    expect(results).toMatchObject(Array(4).fill({ writes: [{ isError: true }], changes: [] }));
    expect(results[3].writes[0].text).toContain('The disk is full.');
  });

  const placeholders = [[], null, '...', [{}], ['TODO'], [{ op: 'insert' }], [{ op: 'page', state: {} }]];
  test.each([...placeholders.map((ops) => [ops, false]), [[], true], [[{}], true]])(
    'a step whose ops are %j is left to the model',
    async (ops, small) => {
      const { turn, node } = converse(undefined, { small });
      const result = await turn([plan({ ops: [setText('intro', 'Hi')] }, { ops }), write(setText('order', 'Buy'))]);
      expect(outcomes(result)).toEqual(['ok', 'ok']);
      expect((await node('order')).children).toBe('Buy');
    },
  );

  test('overwriting a style unread tells the model what was there', async () => {
    const { turn } = converse(largePage());
    const { writes } = await turn([write({ op: 'set', id: 'f1', props: { className: 'wide' } })]);
    expect(writes[0].text).toContain('f1 props.className, which you had not read, was "filler"');
  });

  test('text as the outline shortens it is not written over the whole', async () => {
    const { turn, edit } = converse(largePage());
    const long = 'Our bread is baked before dawn, in an oven that is older than the town hall.';
    await edit([setText('intro', long)]);
    const copy = ({ messages }) => write(setText('intro', `${/"intro">(.*?…)/.exec(messages.at(-1).content)[1]}!`));
    const { writes } = await turn([copy]);
    expect(writes).toMatchObject([{ isError: true, text: expect.stringContaining(long) }]);
  });
});

describe('handles', () => {
  const image = `data:image/png;base64,${'iVBORw0K'.repeat(1_500_000)}`;
  const essay = 'All work and no play. '.repeat(200);
  const page = pageOf([
    { componentName: 'Image', id: 'logo', props: { src: image } },
    { componentName: 'Text', id: 'essay', children: essay },
  ]);

  test('long values are shown as handles, which read and write as what they stand for', async () => {
    const { turn, page: current } = converse(page);
    const [file, text] = (await turn([])).reads[0].match(/@handle:\w+/g);
    const markup = `<Card id="copy" style="background:url(${file})">${text}</Card>`;
    const { reads } = await turn([read({ nodeId: text }), write({ op: 'insert', markup })]);
    expect(reads[1]).toContain(essay);
    const { props, children } = findNode(await current(), 'copy');
    expect(props.style === `background:url(${image})`).toBe(true);
    expect(children).toBe(essay);
  });

  test('one that stands for nothing is refused', async () => {
    const { writes } = await converse().turn([write(setText('intro', '@handle:0123456789ab'))]);
    expect(writes).toMatchObject([{ isError: true, text: expect.stringContaining('stands for nothing') }]);
  });
});
