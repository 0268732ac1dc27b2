// biome-ignore-all lint/suspicious/noTemplateCurlyInString: `${…}` is A2UI's own syntax
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { A2uiCard, CardError } from '../index.ts';
import { components } from './catalog.ts';
import { cardOf } from './corpus.fixture.ts';

const open = (children, data, locale) => A2uiCard.open(cardOf({ component: 'Column', children }, data), locale);
const all = (card, type) => card.nodes.filter((node) => node.type === type);
const button = { component: 'Button', child: 'Send', action: 'send', variant: 'primary' };
const press = (card, index = 0) => JSON.parse(card.press(all(card, 'Button')[index]) ?? 'null');

test.each([
  ['${formatNumber(value: 1234.5, decimals: 2)}', '1,234.50'],
  ['${formatNumber(value: 1234, grouping: false)}', '1234'],
  ["${formatCurrency(value: 9.5, currency: 'EUR')}", '€9.50'],
  ["${formatCurrency(value: /none, currency: 'EUR')}", ''],
  ["${formatDate(value: '2026-01-16', format: 'EEEE, d MMMM yy')}", 'Friday, 16 January 26'],
  ["${formatDate(value: '2026-01-16T00:05', format: \"MM/dd 'at' h:mm a\")}", '01/16 at 12:05 AM'],
  ["${formatDate(value: 'soon', format: 'd')}", 'soon'],
  ["${pluralize(value: 1, one: 'day', other: 'days')} ${pluralize(value: 7, one: 'day', other: 'days')}", 'day days'],
  ["${required(value: ' ')} ${required(value: 0)} ${not(value: /none)}", 'false true true'],
  ["${email(value: 'a@b.cn')} ${email(value: 'a@b')}", 'true false'],
  ["${length(value: '😀😀', max: 2)} ${numeric(value: /none, min: 0)} ${numeric(value: 3, max: 3)}", 'true false true'],
  [
    "${regex(value: 'abc1', pattern: '^(?=.*[0-9])(?!.* ).{4,}$')} ${regex(value: 'abcd', pattern: '^(?=.*[0-9])')}",
    'true false',
  ],
  ["${regex(value: '中文', pattern: '^[\\\\u4e00-\\\\u9fa5]+$')}", 'true'],
  [`\${regex(value: '${'a'.repeat(200)}!', pattern: '^(a+)+$')}`, 'false'],
  ['${/constructor}${/toString}', ''],
])('%s', async (text, expected) => {
  expect(all(await open([text]), 'Text')[0].text).toBe(expected);
});

test('dates follow the locale', async () => {
  expect(
    all(await open(["${formatDate(value: '2026-01-16', format: 'M月d日 EEEE')}"], {}, 'zh-CN'), 'Text')[0].text,
  ).toBe('1月16日 星期五');
});

test('text from the data is never run as a template', async () => {
  const text = { call: 'formatString', args: { value: { path: '/a' } } };
  const card = await open(['Is ${/a}', { component: 'Text', text }], { a: '${/secret}', secret: 'x' });
  expect(all(card, 'Text').map((node) => node.text)).toEqual(['Is ${/secret}', '${/secret}']);
});

test("a tool's data is laid over the template's own, and a list is at /result", async () => {
  const components = [
    { id: 'root', component: 'Text', text: { '@call': 'formatString', args: { value: '${/a/b}${/a/c}${/result/0}' } } },
  ];
  const template = [
    { version: '1.0', createSurface: { surfaceId: 's', components, dataModel: { a: { b: 1, c: 2 } } } },
  ];
  expect((await A2uiCard.open(cardOf(template, { a: { c: 3 } }))).roots[0].text).toBe('13');
  expect((await A2uiCard.open(cardOf(template, ['x']))).roots[0].text).toBe('12x');
  expect((await A2uiCard.open(cardOf(undefined, template))).roots[0].text).toBe('12');
});

test('a list repeats its template, and an event names the item and holds what was entered', async () => {
  const row = ['${@index(offset: 1)} ${name}', { component: 'CheckBox', label: 'Done', value: '${done}' }, button];
  const data = { tasks: [{ name: 'Wash' }, { name: 'Dry' }] };
  const card = await open({ path: '/tasks', each: { component: 'Row', children: row } }, data);
  card.set(all(card, 'CheckBox')[1], true);

  expect(press(card, 1)).toEqual({
    card: 'test',
    tool: 'tool',
    action: 'send',
    label: 'Send',
    item: { name: 'Dry', done: true },
    input: { '/tasks/0/done': false, '/tasks/1/done': true },
    shown: '1 Wash | Send | 2 Dry | Send',
    data: { tasks: [{ name: 'Wash' }, { name: 'Dry' }] },
  });
});

test('a form is held back until it passes, keeps unbound input, and leaves out a password', async () => {
  const card = await open([
    { component: 'TextField', label: 'Name', required: true },
    { component: 'TextField', label: 'Name' },
    { component: 'TextField', label: 'Password', value: '${/password}', variant: 'obscured' },
    button,
  ]);
  expect(press(card)).toBeNull();
  for (const [index, value] of ['Ada', 'Bo', 'hunter2'].entries()) card.set(all(card, 'TextField')[index], value);

  expect(press(card).input).toEqual({ Name: 'Ada', 'Name 2': 'Bo' });
  expect(JSON.stringify(press(card))).not.toContain('hunter2');
});

test("a password in a list's item stays out of the event", async () => {
  const row = [{ component: 'TextField', label: 'PIN', value: '${pin}', variant: 'obscured' }, button];
  const card = await open({ path: '/accounts', each: { component: 'Row', children: row } }, { accounts: [{ id: 7 }] });
  card.set(all(card, 'TextField')[0], 'hunter2');
  expect(press(card).item).toEqual({ id: 7 });
});

test('an event abridges big data, and never the input', async () => {
  const rows = Array.from({ length: 5000 }, (_, id) => ({ id }));
  const card = await open([{ component: 'TextField', label: 'Note', value: '${/note}' }, button], {
    rows,
    order: 'A-7',
  });
  card.set(all(card, 'TextField')[0], 'x'.repeat(9000));
  const { input, data } = press(card);

  expect(input['/note']).toHaveLength(9000);
  expect(data.order).toBe('A-7');
  expect(data.rows.at(-1)).toBe('…4980 more');
});

test('a script URL from the data goes nowhere, and a path cannot reach a prototype', async () => {
  const action = { functionCall: { call: 'openUrl', args: { url: '${/url}' } } };
  const field = { component: 'TextField', label: 'x', value: '${/__proto__/polluted}' };
  const card = await open([{ component: 'Image', url: '${/url}' }, { ...button, action }, field], {
    url: 'javascript:alert(1)',
  });
  card.set(all(card, 'TextField')[0], 'yes');

  expect(all(card, 'Image')[0].url).toBe('');
  expect(all(card, 'Button')[0].action).toBeUndefined();
  expect(all(card, 'TextField')[0].value).toBe('yes');
  expect({}.polluted).toBeUndefined();
});

test('tables and charts take objects or lists', async () => {
  const rows = [
    { month: 'May', note: 'ok', sales: '12' },
    { month: 'June', sales: 9 },
  ];
  const card = await open(
    [
      { component: 'Chart', rows: '${/rows}' },
      { component: 'Table', rows: '${/rows}', columns: [{ key: 'note', label: 'Note' }] },
      { component: 'Table', rows: [['a', 1]], columns: ['Name', 'Count'] },
    ],
    { rows },
  );
  expect(card.roots[0].children).toMatchObject([
    {
      columns: [{ label: 'month' }, { label: 'sales', numeric: true }],
      rows: [
        ['May', 12],
        ['June', 9],
      ],
    },
    { columns: [{ label: 'Note', numeric: false }], rows: [['ok'], ['']] },
    { columns: [{ numeric: false }, { numeric: true }], rows: [['a', 1]] },
  ]);
});

test('a cycle, and a tree that doubles at each level, are refused', async () => {
  const level = (id, next) => ({ id, component: 'Row', children: [next, next] });
  const doubling = Array.from({ length: 40 }, (_, n) => level(n ? `n${n}` : 'root', `n${n + 1}`));
  await expect(A2uiCard.open(cardOf([level('root', 'root')]))).rejects.toThrow('contains itself');
  await expect(A2uiCard.open(cardOf(doubling))).rejects.toThrow('over 5000 components');
});

test('a big table in each item of a list is refused', async () => {
  const rows = Array.from({ length: 1000 }, (_, id) => ({ id }));
  const children = { path: '/rows', each: { component: 'Table', rows: '${/rows}' } };
  await expect(open(children, { rows })).rejects.toThrow('over 100000 cells');
});

test('any component with any fields is drawn, or refused with a reason', async () => {
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom('${/a}', '${a', { path: '/a' }, 'Text', ['${/a}']),
  );
  const component = fc.constantFrom(...Object.keys(components)).chain((type) => {
    const fields = Object.keys(components[type]).map((key) => [key.replace('?', ''), value]);
    const requiredKeys = ['component', ...Object.keys(components[type]).filter((key) => !key.endsWith('?'))];
    return fc.record({ component: fc.constant(type), checks: value, ...Object.fromEntries(fields) }, { requiredKeys });
  });
  const property = fc.asyncProperty(component, fc.jsonValue({ maxDepth: 2 }), async (child, a) => {
    try {
      return (await open([child], { a })).nodes.length > 1;
    } catch (error) {
      return error instanceof CardError;
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 3000 });
});
