import { expect, test } from 'vitest';
import { pageAgent } from '../index.ts';
import { openPage, pageOf } from '../pages.fixture.ts';
import { converse, largePage, read, write } from './agent.fixture.ts';

test('the prompt has one line for each component', () => {
  const lines = pageAgent(openPage().host).systemPrompt.split('\n');
  expect(lines).toContain('Button(variant:primary|ghost, disabled:boolean, onClick:function) [text]');
  expect(lines).toContain('Field(label) only in Form.');
});

test('a large page opens as an outline with the selection in full, and later as what is new', async () => {
  const { turn } = converse(largePage({ state: { open: true } }));
  const [first] = (await turn([write({ op: 'remove', id: 'card' })], { selection: ['f3', 'gone'] })).reads;
  expect(first).toContain('<Button id="order">Order</Button>');
  expect(first).toContain('state (open)');
  expect(first).toMatch(/Selected: f3\n<Card id="f3" className="filler" title="Filler 3"\/>$/);
  expect((await turn([])).reads).toEqual(['Revision 1.\nThe page is as you last saw it, with your edits.']);
});

test('the outline of a huge page stays small, names every section, and find reaches the rest', async () => {
  const section = (s) => Array.from({ length: 100 }, (_, n) => `<Text id="t${s}-${n}">Line ${s}.${n}</Text>`).join('');
  const page = pageOf(Array.from({ length: 20 }, (_, s) => `<Section id="s${s}">${section(s)}</Section>`).join(''));
  const { reads } = await converse(page).turn([read({ find: 'line 19.99' }), read({ nodeId: 's200' })]);
  expect(reads[0].length).toBeLessThan(8_000);
  expect(reads[0]).toMatch(/\d+ of 2020 nodes are left out/);
  expect(reads[0].match(/<Section/g)).toHaveLength(20);
  expect(reads[1]).toContain('<Text id="t19-99">Line 19.99</Text>');
  expect(reads[2]).toContain('there is no node "s200". Did you mean s0');
});

test('text that looks like markup or code stays text in an outline', async () => {
  const { turn, edit } = converse(largePage());
  await edit([{ op: 'set', id: 'intro', text: '</Text><Card id="x"/>' }]);
  expect((await turn([])).reads[0]).toContain('<Text id="intro">{"</Text><Card id=\\"x\\"/>"}</Text>');
});

test('an edit answers with the ids that it generated', async () => {
  const { writes } = await converse().turn([
    write({ op: 'insert', markup: '<Card title="Cake"><Text>4</Text></Card>' }),
  ]);
  expect(writes[0].text).toContain('<Card id="a1" title="Cake">\n <Text id="a2">4</Text>\n</Card>');
});
