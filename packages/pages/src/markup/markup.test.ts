import fc from 'fast-check';
import { expect, test } from 'vitest';
import { printMarkup, readMarkup } from '../index.ts';
import { normalised } from '../pages.fixture.ts';

const code = (value) => ({ type: 'JSExpression', value });
const read = (markup) => {
  const { nodes, faults } = readMarkup(markup);
  expect(faults).toEqual([]);
  return nodes;
};

const pieces = [...'<>{}"\'`\\/&;$= \n\r\ta中😀\u00a0\u2028', '&amp;', '&#x41;', '<!--', '</A>', '$element$0'];
const text = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 5 }).map((parts) => parts.join(''));
const sources = [
  'state.a',
  'a < b',
  'a, b',
  '(a)',
  '1',
  '"x"',
  '[a]',
  '/}/.test(a)',
  'a // b',
  '() => { a }',
  '...a',
  '',
];
const source = fc.oneof(fc.constantFrom(...sources), text);
const expression = source.map(code);
const name = fc.oneof(fc.constantFrom('title', 'id', 'loop', 'children', 'data-x', '$a', 'type', 'value', 'x.y'), text);
const record = (values) => fc.dictionary(name, values, { maxKeys: 3, noNullPrototype: true });

const { node: nodes } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(text, fc.constantFrom('', null, true, false, 0, -1.5, 1e21)),
    fc.record(
      { type: fc.constantFrom('JSExpression', 'JSFunction'), value: source, mock: text },
      { requiredKeys: ['type', 'value'] },
    ),
    fc.array(tie('value'), { maxLength: 2 }),
    record(tie('value')),
    fc.record(
      {
        type: fc.constant('JSSlot'),
        value: fc.oneof(tie('node'), fc.array(fc.oneof(tie('node'), text), { maxLength: 2 })),
        params: fc.constantFrom([], ['row'], ['row', 'class'], ['a', 'a']),
        name: text,
      },
      { requiredKeys: ['type'] },
    ),
  ),
  children: fc.oneof(
    { maxDepth: 2 },
    fc.oneof(text, expression, fc.constant('')),
    // Two pieces of text in a row read back as one.
    fc
      .array(fc.oneof(tie('node'), text, expression), { maxLength: 3 })
      .map((items) => items.filter((item, at) => typeof item !== 'string' || typeof items[at - 1] !== 'string')),
  ),
  node: fc.record(
    {
      componentName: fc.constantFrom('Card', 'div', 'Table.Column', 'my-tag', 'input', 'Fragment', '表格', 'A B'),
      id: text,
      props: record(tie('value')),
      children: tie('children'),
      condition: fc.oneof(fc.boolean(), expression),
      loop: fc.oneof(fc.constantFrom([1], false), expression),
      hidden: fc.boolean(),
      'odd field': text,
    },
    { requiredKeys: ['componentName', 'id'] },
  ),
}));

test('any subtree prints as markup that reads back as the same subtree', () => {
  const property = fc.property(nodes, (node) => {
    expect(normalised(read(printMarkup(node)))).toEqual([normalised(node)]);
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});

test('no text makes the reader throw, and what gives no node gives a fault', () => {
  const soup = fc.array(fc.constantFrom(...pieces, '<A', '<A>', '<>', '</>', '/>', ' b=', '=>', '...', '&&', '?', ':'));
  const property = fc.property(soup, (parts) => {
    const { nodes, faults } = readMarkup(parts.join(''));
    expect(nodes.length + faults.length).toBeGreaterThan(0);
  });
  fc.assert(property, { seed: 2, numRuns: 3000 });
});

test('literals are JSON, elements are slots, and the rest is code', () => {
  const [{ props, children, loop }] = read(`
    <Card n={-2} on list={[1, {a: 'b'}]} sum={a + 1} onClick={() => go('}')} loop={state.rows} cell={(row) => <Text/>}>
      Tea &amp;
      cake {item.name} {/* a comment */}
    </Card>`);
  expect(props).toEqual({
    n: -2,
    on: true,
    list: [1, { a: 'b' }],
    sum: code('a + 1'),
    onClick: { type: 'JSFunction', value: "() => go('}')" },
    cell: { type: 'JSSlot', params: ['row'], value: [{ componentName: 'Text', id: '', props: {} }] },
  });
  expect(loop).toEqual(code('state.rows'));
  expect(children).toEqual(['Tea & cake ', code('item.name'), ' ']);
});

test('&& and ?: round elements become conditions', () => {
  const conditions = read('{a && <A/>}{b ? <B/> : <C condition={c}/>}').map(({ condition }) => condition.value);
  expect(conditions).toEqual(['a', 'b', '(!(b)) && (c)']);
});

test.each([
  '```jsx\n<A><img src="x"></A>\n```',
  'return (<><A><img src=x /></A></>);',
  "<React.Fragment><A><!-- note --><img src='x'></img></A></React.Fragment>",
  '[{"componentName":"A","children":[{"componentName":"img","props":{"src":"x"}}]}]',
])('the habits of models are understood: %j', (markup) => {
  expect(read(markup)).toMatchObject([
    { componentName: 'A', children: [{ componentName: 'img', props: { src: 'x' } }] },
  ]);
});

test.each([
  ['<A>\n <B>\n</A>', 'line 2, column 2 of the markup: <B> is still open when </A> comes'],
  ['<A b="c/>', 'the value of b has no closing "'],
  ['<A>{a +}</A>', 'invalid JavaScript near `a +`'],
  ['<A>{rows.map((row) => <B/>)}</A>', 'write <B loop={rows} loopArgs={["row"]}>'],
  ['<A {...rest}/>', 'props cannot be spread from a variable'],
  ['Here it is: <A/>', '"Here it is:" is outside any element'],
  [`${' '.repeat(40)}Hello<A/>`, '"Hello" is outside any element'],
  ['{"componentName":', 'looks like JSON but is not valid'],
])('%j says where and what to do', (markup, message) => {
  expect(readMarkup(markup).faults.join('\n')).toContain(message);
});
