import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { expect, test } from 'vitest';
import { describeWith } from '../../../../test/needs.ts';
import { readMaterials, readPageFile, walkNodes } from '../index.ts';
import { catalog as builtIn, openPage } from '../pages.fixture.ts';

const MARKUP = `
  <div id="added" style="padding: 8px" condition={this.state.isOpen}>
    <h2>Orders</h2>
    <Text loop={this.state.orders} text={item.name}/>
    <TinyForm><TinyFormItem label="Note"><TinyInput placeholder='Say "hi"' clearable/></TinyFormItem></TinyForm>
    <TinySelect options={[{ label: "It's new", value: 1 }]}/>
    <TinyButton text="Close" type="primary" onClick={this.closeOrders}/>
  </div>`;

describeWith(['corpus', 'tiny-engine'], "TinyEngine's own code generator", ({ corpus, 'tiny-engine': generator }) => {
  const { generateCode } = createRequire(import.meta.url)(generator);
  const generate = (text) => generateCode({ pageInfo: { schema: JSON.parse(text), name: 'Page' } })[0];
  const textOf = (...names) => readFileSync(path.join(corpus, 'pages', ...names), 'utf8');
  const catalog = readMaterials(textOf('materials', 'tinyengine-bundle.json'));

  async function edited(text, opsFor) {
    const file = readPageFile(text, catalog);
    const { edit, page } = openPage(file.page, file.catalog);
    await edit(opsFor([...walkNodes(file.page)]));
    return generate(file.write(await page()));
  }

  test.each(readdirSync(path.join(corpus, 'pages', 'tinyengine')))(
    'takes %s after every kind of edit',
    async (name) => {
      const text = textOf('tinyengine', name);
      expect(generate(text).errors).toEqual([]);
      const { errors, panelValue: vue } = await edited(text, (nodes) => [
        { op: 'page', state: { isOpen: true, orders: [{ name: 'Tea' }] }, addCss: '.probed { color: red; }' },
        { op: 'page', methods: { closeOrders: 'function closeOrders() { this.state.isOpen = false }' } },
        { op: 'insert', markup: MARKUP },
        { op: 'set', id: nodes[1].id, props: { className: 'probed' } },
        { op: 'move', id: nodes[1].id, parent: 'added' },
        { op: 'remove', id: nodes.at(-1).id },
      ]);
      expect(errors).toEqual([]);
      for (const part of [
        'v-if="state.isOpen"',
        'in state.orders"',
        '@click="closeOrders"',
        'class="probed"',
        '.probed {',
      ]) {
        expect(vue).toContain(part);
      }
    },
  );

  test.each([
    ['a method written as an arrow', { op: 'page', methods: { save: '() => { this.state.probed = 1 }' } }],
    ['a hook', { op: 'page', lifeCycles: { onMounted: 'function () { this.state.probed = 1 }' } }],
    ['a lone expression', { op: 'insert', markup: '<p>{this.state.probed}</p>' }],
    ['a slot', { op: 'insert', markup: '<TinyGrid columns={[{ slots: { default: <Text text="probed"/> } }]}/>' }],
  ])('takes %s', async (_, op) => {
    const { errors, panelValue: vue } = await edited(textOf('tinyengine', 'BasicForm.json'), () => [op]);
    expect([errors, vue]).toEqual([[], expect.stringContaining('probed')]);
  });

  test.each([
    [[{ op: 'insert', markup: '<TinyButton onClick={() => this.save()}/>' }], 'write onClick={this.itsName}'],
    [[{ op: 'insert', markup: '<p>Total: {this.state.total}</p>' }], 'cannot mix'],
    [[{ op: 'insert', markup: '<p>Pay <b>now</b></p>' }], 'cannot mix'],
    [
      [
        { op: 'insert', markup: '<p id="p">Pay</p>' },
        { op: 'insert', parent: 'p', markup: '<b>now</b>' },
      ],
      'cannot mix',
    ],
  ])('would drop or mangle %j, so we refuse it, with or without materials', async (ops, message) => {
    for (const materials of [catalog, builtIn]) {
      const file = readPageFile(textOf('tinyengine', 'BasicForm.json'), materials);
      await expect(openPage(file.page, file.catalog).edit(ops)).rejects.toThrow(message);
    }
  });

  test('does report a broken page', () => {
    const broken = { componentName: 'div', props: { title: { type: 'JSExpression', value: 'a.(' } } };
    expect(generate(JSON.stringify({ componentName: 'Page', children: [broken] })).errors).not.toEqual([]);
  });
});
