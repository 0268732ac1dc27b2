import { expect, test } from 'vitest';
import { emptyPage, limits, readPageFile } from '../index.ts';
import { catalog, idsOf, openPage } from '../pages.fixture.ts';

async function edited(text, ...ops) {
  const file = readPageFile(text, catalog);
  const { edit, page } = openPage(file.page, file.catalog);
  await edit(ops);
  return file.write(await page());
}

const text = (children, rest) => ({ componentName: 'Text', ...rest, children });
const fileOf = (...children) => JSON.stringify({ componentName: 'Page', children });

test('an edit keeps the mark, line ends, indentation, key order and spelling of the file', async () => {
  const lines = (...children) =>
    [
      '\ufeff{',
      '\t"children": [',
      ...children,
      '\t],',
      '\t"9": [1.0, 12345678901234567890, "\\u4e2d"],',
      '\t"componentName": "Page"',
      '}',
      '',
    ].join('\r\n');
  const result = await edited(
    lines('\t\t{ "children": "old", "componentName": "Text" }'),
    { op: 'set', id: 'n1', text: 'new' },
    { op: 'insert', markup: { componentName: 'Card', id: 'c' } },
  );
  const added = ['\t\t{', '\t\t\t"componentName": "Card",', '\t\t\t"id": "c"', '\t\t}'];
  expect(result).toBe(lines('\t\t{ "children": "new", "componentName": "Text" },', ...added));
});

test('missing and repeated ids are made unique for editing, and written back as they were', async () => {
  const nodes = [text('a', { id: 'x' }), text('b', { id: 'x' }), text('c'), text('d', { id: 7 }), { children: [] }];
  expect(idsOf(readPageFile(fileOf(...nodes), catalog).page)).toEqual(['page', 'x', 'n1', 'n2', 'n3', 'n4']);
  expect(await edited(fileOf(...nodes), { op: 'move', id: 'n2', before: 'x' })).toBe(
    fileOf(nodes[2], nodes[0], nodes[1], nodes[3], nodes[4]),
  );
});

test('children that are null are none', async () => {
  const card = (children) => ({ componentName: 'Card', id: 'c', children });
  const move = { op: 'move', id: 'n1', parent: 'c' };
  expect(await edited(fileOf(card(null), text('a')), move)).toBe(fileOf(card([text('a')])));
});

test('an added id stays with its node when someone edits the file, and never reaches it', async () => {
  const first = readPageFile(fileOf(text('a'), text('b')), catalog);
  const second = readPageFile(
    fileOf(text('new'), text('b')).replace('[', `[${JSON.stringify(text('z'))},`),
    catalog,
    first,
  );
  expect(second.page.children.at(-1)).toEqual(text('b', { id: 'n2' }));
  // As an undo would: a node of the earlier reading comes back.
  expect(second.write(first.page)).toBe(fileOf(text('a'), text('b')));
});

test("in a project only the page changes, and the project's components are the catalog", async () => {
  const project = (title) => ({
    componentsMap: [{ componentName: 'NextTable', package: '@alifd/next' }],
    componentsTree: [
      { componentName: 'Block', id: 'block' },
      { componentName: 'Page', children: [{ componentName: 'NextCard', id: 'c', props: { title } }] },
    ],
  });
  const json = JSON.stringify(project('old'));
  expect(await edited(json, { op: 'set', id: 'c', props: { title: 'new' } })).toBe(JSON.stringify(project('new')));
  expect(await edited(json, { op: 'insert', markup: '<NextTable/>' })).toMatch(/"NextTable","id"/);
  await expect(edited(json, { op: 'insert', markup: '<NextCrad/>' })).rejects.toThrow('Did you mean NextCard');
});

test.each([undefined, '', ' \n'])('%j is a new page', (content) => {
  expect(readPageFile(content, catalog).page).toEqual(emptyPage());
});

test.each([
  ['a trailing comma', '{\n"componentName": "Page",\n}', 'not valid JSON: property name expected at line 3, column 1'],
  ['a list', '[]', 'It is a JSON list, not a page'],
  ['a workflow', '{"nodes":[],"edges":[]}', 'It is a workflow, not a page'],
  ['an empty project', '{"componentsTree":[]}', 'a project with no page'],
  ['deep JSON', '['.repeat(100_000), 'nested more than 500 levels deep'],
  ['too many nodes', fileOf(...Array(limits.nodes).fill(text(''))), 'more than 50000 nodes'],
  ['too much text', ' '.repeat(limits.fileLength + 1), 'too large for a page'],
])('%s is refused with its cause', (_, content, message) => {
  expect(() => readPageFile(content, catalog)).toThrow(message);
});
