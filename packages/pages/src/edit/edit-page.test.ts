import { describe, expect, test } from 'vitest';
import { EditRefused, emptyPage, limits } from '../index.ts';
import { catalog, idsOf, openPage, pageOf, SHOP } from '../pages.fixture.ts';

const code = (value) => ({ type: 'JSExpression', value });
const insert = (markup, place = {}) => ({ op: 'insert', markup, ...place });

async function refusal(ops, page) {
  const { edit, commits } = openPage(page);
  const error = await edit(ops).catch((error) => error);
  expect(error).toBeInstanceOf(EditRefused);
  expect(await commits()).toEqual([]);
  return error.message;
}

test('insert, move, replace and remove address nodes by id, and later operations see earlier ones', async () => {
  const { edit, page, node } = openPage();
  await edit([
    insert('<Card id="new"/>', { before: 'top' }),
    insert('<Text>a</Text><Text>b</Text>', { after: 'intro' }),
    { op: 'move', id: 'order', parent: 'new' },
    { op: 'replace', id: 'price', markup: { componentName: 'Button', children: 'Buy' } },
    { op: 'remove', id: 'intro' },
  ]);
  expect(idsOf(await page())).toEqual(['page', 'new', 'order', 'top', 'a1', 'a2', 'card', 'price']);
  expect(await node('price')).toEqual({ componentName: 'Button', id: 'price', children: 'Buy' });
});

test('a generated id is not used again after its node has gone', async () => {
  const { edit, page } = openPage(emptyPage());
  await edit([insert('<Card/>')]);
  const [, first] = idsOf(await page());
  await edit([{ op: 'remove', id: first }, insert('<Card/>')]);
  expect(idsOf(await page())).toEqual(['page', expect.not.stringMatching(first)]);
});

test('set merges, deletes with null, and reads braces as code only where they plainly are', async () => {
  const { edit, node } = openPage();
  await edit([
    { op: 'set', id: 'order', props: { variant: null, disabled: '{!state.ok}' }, text: 'Pay {state.sum}' },
    { op: 'set', id: 'top', props: { columns: '3', class: 'wide' }, loop: 'state.shops' },
    { op: 'set', id: 'intro', text: 'Dear {name}, <b>' },
  ]);
  expect(await node('order')).toMatchObject({ children: ['Pay ', code('state.sum')] });
  expect((await node('order')).props).toEqual({ disabled: code('!state.ok') });
  expect(await node('top')).toMatchObject({
    props: { title: 'Bakery', columns: 3, className: 'wide' },
    loop: code('state.shops'),
  });
  expect((await node('intro')).children).toBe('Dear {name}, <b>');
});

test('page merges by key, and addCss adds a rule unless the sheet ends with that very rule', async () => {
  const { edit, page } = openPage(pageOf(SHOP, { state: { a: 1, b: 2 }, css: '.nav a{top:0}' }));
  const addCss = 'a{top:0}';
  await edit([{ op: 'page', state: { b: null, c: [] }, methods: { save: 'save() { return 1 }' }, addCss }]);
  expect(await edit([{ op: 'page', addCss }])).toBeUndefined();
  const { state, methods, css } = await page();
  expect(state).toEqual({ a: 1, c: [] });
  expect(methods).toEqual({ save: { type: 'JSFunction', value: 'function save() { return 1 }' } });
  expect(css).toBe('.nav a{top:0}\na{top:0}');
});

test('the rules that a batch adds are one edit', async () => {
  const { edit } = openPage(pageOf(SHOP, { css: 'a{}' }));
  const { edits } = await edit(['b{}', 'i{}'].map((addCss) => ({ op: 'page', addCss })));
  expect(edits).toMatchObject([{ operation: { value: 'a{}\nb{}\ni{}' }, inverse: { value: 'a{}' } }]);
});

test("the page's own tag round markup is dropped", async () => {
  const { edit, page } = openPage();
  await edit([{ op: 'replace', id: 'page', markup: '<Page id="page"><Card id="only"/></Page>' }]);
  expect(idsOf(await page())).toEqual(['page', 'only']);
});

test('faults that a page already had do not stand in the way of an edit', async () => {
  const { edit, node } = openPage(pageOf('<Card id="c" odd="1"><Chart id="chart"/></Card>'));
  await edit([{ op: 'set', id: 'c', props: { odd: '2' } }]);
  await edit([{ op: 'replace', id: 'c', markup: '<Card odd="3"><Chart id="chart"/><Text>new</Text></Card>' }]);
  expect(await node('c')).toMatchObject({ props: { odd: '3' }, children: [{ id: 'chart' }, { children: 'new' }] });
});

test.each([
  [insert('<Buton/>'), '<Buton> is not a component. Did you mean Button? Valid: Section, Card'],
  [insert('<Button varient="ghost"/>'), 'Button.varient does not exist. Did you mean variant?'],
  [insert('<Button variant="loud"/>'), 'Button.variant cannot be "loud". Valid: primary, ghost.'],
  [insert('<Image/>'), 'Image.src is required'],
  [insert('<Field/>'), 'Field must be directly inside Form, not Page.'],
  [insert('<Form><Card/></Form>'), 'Form takes only Field, Button, not Card.'],
  [insert('<Section>loose</Section>'), 'Section takes no text'],
  [insert('<Card/>', { parent: 'intro' }), 'Text takes only text'],
  [insert('<Card/>', { parent: 'card', after: 'intro' }), '"intro" is in "top", not in "card"'],
  [insert('<Card id="intro"/>'), 'the id "intro" belongs to Text "Open every day"'],
  [insert('<Page>Hello<Card/></Page>'), 'Leave <Page> out'],
  [insert('<Page $state={{a:1}}><Card/></Page>'), 'Leave <Page> out'],
  [insert('<Page></Page>'), 'markup holds no element'],
  [insert('{"componentName":"Card","props":{"style":{"__proto__":{}}}}'), '"__proto__" cannot be a key'],
  [{ op: 'move', id: 'top', parent: 'intro' }, 'cannot move into itself'],
  [{ op: 'remove', id: 'page' }, 'the page itself cannot be removed'],
  [{ op: 'remove', id: 'intr' }, 'there is no node "intr". Did you mean intro (Text "Open every day")?'],
  [{ op: 'remove' }, 'remove needs "id"'],
  [{ op: 'set', id: 'card', text: 'x' }, 'It holds price (Text "3 euros")'],
  [{ op: 'set', id: 'card', condition: 'state.a &&' }, 'invalid JavaScript near'],
  [{ op: 'set', id: 'card', props: {} }, 'set needs props, text, loop or condition'],
  [{ op: 'page', state: {} }, 'page needs theme, state'],
  [{ op: 'page', theme: { acent: 'red' } }, 'Did you mean accent?'],
  [{ op: 'page', methods: { save: 'return 1' } }, 'methods.save must be the source of one function'],
  [{ op: 'constructor' }, 'Valid: insert, set, replace, move, remove, page.'],
])('%j is refused with its remedy', async (operation, message) => {
  expect(await refusal([operation])).toContain(message);
});

describe('past a limit', () => {
  const nested = (depth) => '<Card>'.repeat(depth) + '</Card>'.repeat(depth);
  const deepJson = `${'['.repeat(20_000)}${']'.repeat(20_000)}`;
  test.each([
    ['operations', Array(limits.operations + 1).fill({ op: 'remove', id: 'top' }), 'at most 5000 operations'],
    ['markup', [insert(' '.repeat(limits.markupLength + 1))], 'over 4000000 characters'],
    [
      'nodes in markup',
      [insert(`${'<Card/>'.repeat(limits.nodes + 1)}<`)],
      'column 350001 of the markup: a page holds',
    ],
    ['nodes in the page', [insert(Array(limits.nodes).fill({ componentName: 'Card' }))], 'at most 50000 nodes'],
    ['depth in markup', [insert(nested(10_000))], 'nested more than 100 deep'],
    ['depth in the page', [insert(nested(limits.depth), { parent: 'card' })], 'at most 100 deep'],
    ['depth in code', [insert(`<Card style={${deepJson}}/>`)], 'line 1, column 13'],
    ['depth in JSON', [{ op: 'page', state: { a: JSON.parse(deepJson) } }], 'more than 500 levels'],
    ['depth in JSON text', [insert(`{"componentName":"Card","props":{"style":${deepJson}}}`)], 'more than 500 levels'],
  ])('%s', async (_, ops, message) => {
    expect(await refusal(ops)).toContain(message);
  });

  test('but not at it', async () => {
    const { edit, page } = openPage(emptyPage(), catalog);
    await edit([insert(nested(limits.depth))]);
    expect(idsOf(await page())).toHaveLength(limits.depth + 1);
  });
});

test('null deletes the text, unless it only pads out the fields that an operation does not use', async () => {
  const { edit, node } = openPage(pageOf('<Text id="note">Open daily</Text>'));
  await edit([{ op: 'set', id: 'note', props: { className: 'a' }, text: null, loop: null, markup: null }]);
  expect(JSON.stringify(await node('note'))).toContain('Open daily');
  await edit([{ op: 'set', id: 'note', text: null }]);
  expect(JSON.stringify(await node('note'))).not.toContain('Open daily');
});
