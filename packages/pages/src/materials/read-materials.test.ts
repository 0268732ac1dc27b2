import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { describeWith } from '../../../../test/needs.ts';
import { converse, read, write } from '../agent/agent.fixture.ts';
import { emptyPage, findMaterial, pageAgent, printMarkup, readMaterials, readPageFile, walkNodes } from '../index.ts';
import { openPage } from '../pages.fixture.ts';

const ASSETS = {
  components: [
    {
      componentName: 'Tabs',
      title: { 'zh-CN': '标签页' },
      configure: { component: { nestingRule: { childWhitelist: 'Tab' } } },
    },
    {
      componentName: 'Tab',
      props: [
        { name: 'title', propType: { type: 'string', isRequired: true } },
        { name: 'size', propType: { type: 'oneOf', value: ['small', 'large'] }, defaultValue: 'small' },
        { name: 'badge', propType: { type: 'shape', value: [{ name: 'count', propType: 'number' }] } },
      ],
      configure: {
        props: [{ type: 'group', items: [{ name: 'closable', setter: 'BoolSetter' }] }],
        supports: { events: ['onClose'] },
        component: { isContainer: true, nestingRule: { parentWhitelist: ['Tabs'] } },
      },
    },
  ],
};

const field = (property, component, props) => ({ property, required: true, widget: { component, props } });
const BUNDLE = {
  data: {
    materials: {
      components: [
        {
          component: 'TinyButton',
          name: { zh_CN: '按钮' },
          schema: {
            properties: [
              {
                content: [
                  field('round', 'SwitchConfigurator'),
                  field('size', 'MetaSelect', { options: [{ value: 'mini ' }] }),
                ],
              },
            ],
            events: { onClick: {} },
          },
        },
      ],
    },
  },
};

const promptOf = (catalog) => pageAgent({ catalog }).systemPrompt;
const insert = (catalog, markup) => openPage(emptyPage(), catalog).edit([{ op: 'insert', markup }]);

test('props, events and nesting rules reach the model', () => {
  expect(promptOf(readMaterials(ASSETS))).toContain(
    'Tabs() [Tab] 标签页\nTab(closable:boolean, title!, size:small|large=small, badge:{count:number}, onClose:function) [text, nodes] only in Tabs.',
  );
  expect(promptOf(readMaterials(BUNDLE))).toContain('TinyButton(round:boolean, size:mini, onClick:function) 按钮');
});

test('text with a byte-order mark and CRLF reads like the parsed value', () => {
  const text = `\ufeff${JSON.stringify(ASSETS, null, 2).replaceAll('\n', '\r\n')}`;
  expect(readMaterials(text)).toEqual(readMaterials(ASSETS));
});

test.each([
  ['<Tab title="A"/>', 'Tab must be directly inside Tabs'],
  ['<Tabs><Tabs/></Tabs>', 'Tabs takes only Tab'],
  ['<Tabs><Tab/></Tabs>', 'Tab.title is required'],
  ['<Tabs><Tab title="A" size="huge"/></Tabs>', 'Tab.size cannot be "huge"'],
  ['<Tabs><Tab title="A" badge={{ count: "many" }}/></Tabs>', 'Tab.badge.count must be a number'],
  ['<Tabz/>', 'Did you mean Tab'],
])('%s is refused', async (markup, message) => {
  await expect(insert(readMaterials(ASSETS), markup)).rejects.toThrow(message);
});

test('a prop that the bundle does not list is written, and pointed out', async () => {
  const markup = '<Tabs><Tab id="t" title="A" closeable badge={{ dot: true }}/></Tabs>';
  const { turn, node } = converse(emptyPage(), { catalog: readMaterials(ASSETS) });
  const { writes } = await turn([write({ op: 'insert', markup })]);
  expect(writes[0].text).toContain('Tab.closeable is not a listed prop, and may do nothing. Did you mean closable?');
  expect((await node('t')).props).toEqual({ title: 'A', closeable: true, badge: { dot: true } });
});

test.each([
  ['', 'It is empty'],
  ['{\n  "components": [,]\n}', 'at line 2, column 18'],
  [emptyPage(), 'It is a page, not a TinyEngine bundle'],
  [[], 'It is a JSON list'],
  [{ components: [null, 3, { componentName: 5 }] }, 'It describes no components'],
  [{ materials: 'none' }, 'It describes no components'],
  [{ components: [{ exportName: 'Meta', url: '/meta.js' }] }, 'only gives the addresses of scripts'],
])('%j is refused with its cause', (source, message) => {
  expect(() => readMaterials(source)).toThrow(message);
});

describeWith(['corpus'], 'real bundles', ({ corpus }) => {
  const textOf = (...names) => readFileSync(path.join(corpus, 'pages', ...names), 'utf8');
  const catalogs = {
    tinyengine: readMaterials(textOf('materials', 'tinyengine-bundle.json')),
    'lowcode-engine': readMaterials(textOf('materials', 'lowcode-fusion-assets.json')),
  };

  test('a container is known as one even where its bundle does not say so', async () => {
    await insert(
      catalogs.tinyengine,
      '<TinyForm><TinyFormItem><TinyRow><TinyCol span={8}><h2>Hi</h2></TinyCol></TinyRow></TinyFormItem></TinyForm>',
    );
    await insert(catalogs.tinyengine, '<TinyTabs><TinyTabItem title="One"><Text text="Hi"/></TinyTabItem></TinyTabs>');
    await insert(catalogs['lowcode-engine'], '<Form><Form.Item><Select><Select.Option/></Select></Form.Item></Form>');
    await expect(insert(catalogs.tinyengine, '<TinyButton>Go</TinyButton>')).rejects.toThrow('Use its props');
    expect(findMaterial(catalogs['lowcode-engine'], 'Page')).toBeUndefined();
  });

  test('a large catalog is listed briefly, and detailed on request', async () => {
    const catalog = catalogs['lowcode-engine'];
    expect(promptOf(catalogs.tinyengine)).toContain('TinyButton(text, ');
    expect(promptOf(catalog)).toContain('\nForm.Item [text, nodes] only in Form.');
    expect(promptOf(catalog)).not.toContain('iconSize');
    const { reads } = await converse(emptyPage(), { catalog }).turn([read({ components: ['Button', 'Buton'] })]);
    expect(reads[1]).toMatch(
      /Button\(.*type:primary\|secondary\|normal=normal.*\n<Button .*\n<Buton> is not a component/,
    );
  });

  const pages = Object.keys(catalogs).flatMap((folder) =>
    readdirSync(path.join(corpus, 'pages', folder)).map((name) => [folder, name]),
  );
  test.each(pages)('with its materials, each node of %s/%s can be written again', async (folder, name) => {
    const file = readPageFile(textOf(folder, name), catalogs[folder]);
    const { edit, page } = openPage(file.page, file.catalog);
    for (const node of [...walkNodes(file.page)].slice(1))
      await edit([{ op: 'replace', id: node.id, markup: printMarkup(node) }]);
    expect(JSON.parse(file.write(await page()))).toEqual(JSON.parse(textOf(folder, name)));
  });
});
