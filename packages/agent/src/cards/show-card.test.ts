// biome-ignore-all lint/suspicious/noTemplateCurlyInString: `${…}` is A2UI's own syntax
import { expect, test } from 'vitest';
import { call, setUp } from '../run/run.fixture.ts';
import { A2uiCard, showCardTool } from './index.ts';

const tool = showCardTool();
const example = JSON.parse(tool.description.split('Example children: ')[1]);

test("the description's example shows, and its form reaches the model of a new runtime with no tool results kept", async () => {
  const first = setUp([call('show_card', { children: example }), { text: 'Choose.' }], { tools: [tool] });
  const { messages } = await first.run();
  const card = await A2uiCard.open(JSON.parse(JSON.stringify(first.turn().parts[1].card)));
  const find = (type) => card.nodes.find((node) => node.type === type);
  card.set(find('TextField'), 'Ada');

  const second = setUp([{ text: 'Booked.' }]);
  await second.runtime.run(second.runtime.handleCardEvent(card.press(find('Button'))), [messages[0], messages.at(-1)]);
  expect(second.shown(0)).toMatch(/"action":"book".*"\/name":"Ada".*Book a table/);
});

test.each([
  [{ component: 'Input' }, 'children.0: "component" is "Input". Use one of Text,'],
  [
    { component: 'Button', label: 'Go', action: 'go' },
    'children.0 (Button): there is no "label". It takes child, action, variant.',
  ],
  [{ component: 'Chart', rows: [['a', 1]], variant: 'donut' }, '"donut" is not one of bar, line, pie.'],
  [
    { component: 'Chart', rows: [['a', 'b']] },
    'children.0: a Chart needs a column of names, then at least one column of numbers.',
  ],
  [{ component: 'Table', columns: ['Name'], rows: [{ name: 'a' }] }, 'They have name.'],
  [{ component: 'Image', url: 'javascript:alert(1)' }, 'expected an http, https or data URL'],
  [{ component: 'TextField', label: 'a', validationRegexp: '(' }, 'The pattern "(" cannot be used'],
  ['Total ${/a + /b}', 'there are no operators'],
  ['Total ${/total}', '`data` has nothing at /total.'],
])('%j is refused with how to mend it', async (child, advice) => {
  const { isError, content, _meta } = await tool.callback({ children: [child] });
  expect({ isError, _meta }).toEqual({ isError: true });
  expect(content[0].text).toContain(advice);
});

test('what a Text takes from the data stays text, and fields reach the model by name and type', async () => {
  const field = { component: 'TextField', label: 'Size', value: '1', variant: 'number' };
  const children = [
    '**${/file}** and `${/calc}`',
    '${/calc}',
    field,
    field,
    { component: 'Button', child: 'Go', action: 'go' },
  ];
  const data = { file: '__init__.py', calc: '2*3*4' };
  const card = await A2uiCard.open({
    name: 'n',
    tool: 't',
    format: 'a2ui',
    template: { component: 'Column', children },
    data,
  });
  const [, first, second] = card.nodes;
  expect([first.text, second.text]).toEqual(['**\\_\\_init\\_\\_.py** and `2*3*4`', '2\\*3\\*4']);
  const event = JSON.parse(card.press(card.nodes.find(({ type }) => type === 'Button')));
  expect(event).toMatchObject({ input: { Size: 1, 'Size 2': 1 }, shown: expect.stringContaining('__init__.py') });
});
