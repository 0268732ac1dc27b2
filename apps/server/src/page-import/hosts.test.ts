import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { editPage, pageAgent, readMaterials, readPageFile } from '@mortise/pages';
import { pageHostContract } from '@mortise/pages/contract';
import { describe, expect, test } from 'vitest';
import { runCli, scratchFolder } from '../../../../test/mortise-process.ts';
import { edit, mockModel } from '../api/client.fixture.ts';
import { FileHost } from '../page-file/file-host.ts';
import { storedPageHost } from '../runs/stored-page-host.ts';
import { openStore } from '../store/store.fixture.ts';

const npm = { package: '@alifd/next', exportName: 'Tag', destructuring: true };
const ASSETS = { components: [{ componentName: 'Tag', npm, props: [{ name: 'color', propType: 'string' }] }] };
const PROJECT = { componentsMap: [], componentsTree: [{ componentName: 'Page', fileName: 'Home', children: [] }] };
const [card, tag] = [
  { componentName: 'Card', prop: 'title' },
  { componentName: 'Tag', prop: 'color' },
];

function saved(value, name = 'page.json') {
  const file = path.join(scratchFolder(), name);
  writeFileSync(file, JSON.stringify(value, null, 2));
  return file;
}

async function inFile(sample, file, materials) {
  const host = await FileHost.open(file, materials);
  const setByHand = (id, _, value) => writeFileSync(file, readFileSync(file, 'utf8').replace(`Sample ${id}`, value));
  return { host, id: host.id, sample, setByHand };
}

async function inStore(sample, source) {
  const { workspace } = await openStore();
  const { id } = await workspace.pages.create('Home', source);
  return { host: storedPageHost(workspace), id, sample };
}

function imported() {
  const file = { name: 'project.json', text: JSON.stringify(PROJECT) };
  return inStore(tag, { ...readPageFile(file.text, readMaterials(ASSETS)), file });
}

describe.each([
  ['a page in the store', () => inStore(card)],
  ['an imported page', imported],
  ['a new file', () => inFile(card, path.join(scratchFolder(), 'new.json'))],
  ['a project file with its materials', () => inFile(tag, saved(PROJECT), saved(ASSETS))],
])('%s', (_, open) => {
  for (const { name, run } of pageHostContract(open)) test(name, run);
});

test("a client that works on the whole workspace is told of an imported page's own components", async () => {
  const { host, id } = await imported();
  const [read] = pageAgent(host).tools;
  const { content } = await read.callback({ pageId: id }, { context: {}, reads: [] });
  expect(content[0].text).toContain('Tag(color)');
  const insert = editPage(host, id, [{ op: 'insert', markup: '<Hero/>' }], { author: { kind: 'person' } });
  await expect(insert).rejects.toThrow('<Hero> is not a component');
});

test('run --materials builds from them, and declares a new component in the project', async () => {
  const file = saved(PROJECT);
  const { env, requests } = await mockModel([
    edit({ op: 'insert', markup: '<Tag id="t" color="red"/>' }),
    { text: 'Done.' },
  ]);
  const { status } = await runCli(['run', 'Tag it', '--page', file, '--materials', saved(ASSETS)], { env });
  expect([status, JSON.stringify(requests[0]).includes('Tag(color)')]).toEqual([0, true]);
  const children = [{ componentName: 'Tag', id: 't', props: { color: 'red' } }];
  const project = {
    componentsMap: [{ ...npm, componentName: 'Tag' }],
    componentsTree: [{ ...PROJECT.componentsTree[0], children }],
  };
  expect(readFileSync(file, 'utf8')).toBe(JSON.stringify(project, null, 2));
});

test('mcp refuses a page given as materials, and check reads materials', async () => {
  const [page, assets] = [saved(PROJECT), saved(ASSETS, 'assets.json')];
  const [mcp, check] = await Promise.all([
    runCli(['mcp', '--page', page, '--materials', page]),
    runCli(['check', assets]),
  ]);
  expect([mcp.status, mcp.stderr]).toEqual([
    1,
    expect.stringContaining('cannot be read as materials. It is a page, not'),
  ]);
  expect([check.status, check.stdout]).toEqual([0, `${assets}: materials of 1 component\n  Tag: 1 prop\n`]);
});
