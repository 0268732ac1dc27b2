import { expect, test } from 'vitest';
import { converse, largePage, write } from '../agent/agent.fixture.ts';
import { openPage } from '../pages.fixture.ts';

const lock = (id, locked = true) => [{ op: 'set', id, locked }];

test.each([
  ['top', { op: 'set', id: 'top', props: { title: 'Mine' } }],
  ['top', { op: 'set', id: 'intro', text: 'Closed' }],
  ['top', { op: 'insert', after: 'intro', markup: '<Text>More</Text>' }],
  ['top', { op: 'move', id: 'price', parent: 'top' }],
  ['top', { op: 'move', id: 'intro', parent: 'card' }],
  ['top', { op: 'replace', id: 'page', markup: '<Card/>' }],
  ['intro', { op: 'remove', id: 'top' }],
  ['intro', { op: 'move', id: 'top', after: 'card' }],
])('a lock on %s refuses the agent %j, and lets the person', async (id, op) => {
  const { edit } = openPage();
  await edit(lock(id));
  await expect(edit([op], 'turn')).rejects.toThrow(`the user has locked ${id} (`);
  expect(await edit([op])).toBeDefined();
});

test('the agent can neither unlock nor lock, and can work beside a lock', async () => {
  const { edit, node } = openPage();
  await edit(lock('intro'));
  for (const ops of [lock('intro', false), lock('card'), [{ op: 'insert', markup: '<Card $locked/>' }]]) {
    await expect(edit(ops, 'turn')).rejects.toThrow('only the user can lock or unlock');
  }
  const beside = [
    { op: 'insert', before: 'intro', markup: '<Text>Hello</Text>' },
    { op: 'set', id: 'top', props: { title: 'Shop' } },
  ];
  expect((await edit(beside, 'turn')).edits).toHaveLength(2);
  await edit(lock('intro', false));
  expect(await node('intro')).not.toHaveProperty('locked');
});

test('the outline shows a lock, and the tool explains its refusal', async () => {
  const { edit, turn, node } = converse(largePage());
  await edit(lock('f29'));
  const { reads, writes } = await turn([write({ op: 'remove', id: 'rest' })]);
  expect(reads[0]).toContain('<Card id="f29" title="Filler 29" $locked/>');
  expect(writes[0].text).toContain('ask the user to unlock it');
  expect(await node('rest')).toBeDefined();
});
