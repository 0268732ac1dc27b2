import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { describeWith } from '../../../../test/needs.ts';
import { edit, useStudio } from '../studio.fixture.ts';

const node = (componentName, props, children) => ({ componentName, props, ...(children && { children }) });
const PAGE = {
  componentName: 'Page',
  fileName: 'Orders',
  children: [
    node(
      'h2',
      { style: 'color: rgb(200, 0, 0)', onclick: 'alert(1)', dangerouslySetInnerHTML: { __html: '<hr>' } },
      'Orders',
    ),
    node('a', { href: 'javascript:alert(1)' }, 'Help'),
    node('script', {}, 'alert(1)'),
    node('TinyForm', {}, [
      node('Text', { text: 'Pay by card' }),
      { ...node('TinyButton', { text: 'Pay' }), id: 'pay' },
    ]),
  ],
};
const switchProp = { property: 'round', widget: { component: 'MetaSwitch' } };
const BUNDLE = {
  materials: { components: [{ component: 'TinyTag', schema: { properties: [{ content: [switchProp] }] } }] },
};
const textOf = (value) => `\ufeff${JSON.stringify(value, null, '\t').replaceAll('\n', '\r\n')}`;

async function choose({ page }, label, name, text) {
  await page.getByLabel(label).setInputFiles({ name, mimeType: 'application/json', buffer: Buffer.from(text) });
}

async function download({ page, button }) {
  const [file] = await Promise.all([page.waitForEvent('download'), button('Download as JSON').click()]);
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), 'utf8') };
}

describeWith(['chromium', 'corpus'], 'page files in the studio', ({ chromium, corpus }) => {
  const open = useStudio(chromium);

  test("another platform's page is drawn safely, edited by hand and by the agent, and downloaded", async () => {
    const studio = await open([
      edit({ op: 'insert', after: 'pay', markup: '<TinyTag id="tag" round/>' }),
      { text: 'Done.' },
    ]);
    const { page, button, canvas } = studio;
    await button('Import a page').click();
    await choose(studio, 'Page file', 'orders.json', '{\n  "componentName": "Page",\n}');
    await button('Import').click();
    await page.getByText(/orders.json cannot be read as a page.* line 3, column 1/).waitFor();
    expect((await studio.api('GET', '/pages')).pages).toEqual([]);
    const wide = page.viewportSize();
    await page.setViewportSize({ width: 400, height: 800 });
    expect(await page.getByRole('dialog').isVisible()).toBe(true);
    await page.setViewportSize(wide);
    await choose(studio, 'Page file', 'orders.json', textOf(PAGE));
    await choose(studio, 'Materials, if you have them', 'bundle.json', JSON.stringify(BUNDLE));
    await button('Import').click();

    expect(await canvas.locator('h2').evaluate((heading) => heading.outerHTML)).toMatch(
      /^<h2 (data-[\w-]+="\w*" |style="color: rgb\(200, 0, 0\);" ?)+>Orders<\/h2>$/,
    );
    expect(await canvas.locator('a').getAttribute('href')).toBeNull();
    expect(await canvas.locator('[data-component=script]').evaluate(({ tagName }) => tagName)).toBe('DIV');
    expect(await canvas.locator('[data-component=TinyForm]').innerText()).toMatch(
      /^TinyForm\s+Pay by card\s+TinyButton\s+Pay$/,
    );

    await canvas.locator('[data-node-id=pay]').click();
    await page.getByRole('radio', { name: 'Edit', exact: true }).check();
    const field = page.getByRole('region', { name: 'Properties' }).getByRole('textbox', { name: 'Text', exact: true });
    await field.fill('Pay now');
    await field.press('Enter');
    await canvas.getByText('Pay now').waitFor();
    await studio.ask('Add a tag');
    await canvas.locator('[data-component=TinyTag]').waitFor();
    expect(JSON.stringify(studio.endpoint.requests[0])).toContain('TinyTag(round:boolean)');

    const expected = structuredClone(PAGE);
    const { children } = expected.children[3];
    children[1].props.text = 'Pay now';
    children.push({ componentName: 'TinyTag', id: 'tag', props: { round: true } });
    expect(await download(studio)).toEqual({ name: 'orders.json', text: textOf(expected) });
  });

  test('every real page shows without a fault, and downloads byte for byte', async () => {
    const errors = [];
    const studio = await open([], { prepare: (page) => page.on('pageerror', (error) => errors.push(error.message)) });
    const { button, canvas } = studio;
    for (const folder of ['tinyengine', 'lowcode-engine']) {
      for (const name of readdirSync(path.join(corpus, 'pages', folder))) {
        const text = readFileSync(path.join(corpus, 'pages', folder, name), 'utf8');
        await button('Import a page').click();
        await choose(studio, 'Page file', name, text);
        await button('Import').click();
        await studio.page.getByRole('dialog').waitFor({ state: 'detached' });
        await canvas.locator('.m-foreign [data-node-id] [data-node-id]').first().waitFor({ state: 'attached' });
        expect.soft([name, await canvas.getByRole('alert').allTextContents()]).toEqual([name, []]);
        expect(await download(studio)).toEqual({ name, text });
      }
    }
    expect(errors).toEqual([]);
  }, 180_000);
});
