import { expect, test } from 'vitest';
import { describeWith } from '../../../../test/needs.ts';
import { edit, PAUSE, useStudio } from '../studio.fixture.ts';
import { startEditing } from './editor.fixture.ts';

const PAGE = '<Heading id="head">Bakery</Heading><Card id="card" title="Bread"><Text id="price">3 euros</Text></Card>';
const [HEAD, PRICE] = ['<Heading>Bakery</Heading>', '<Text>3 euros</Text>'];
const card = (inside, title = 'Bread') => `<Card title="${title}">${inside}</Card>`;

describeWith(['chromium'], 'editing by hand', ({ chromium }) => {
  const openStudio = useStudio(chromium);
  // Narrow enough for the canvas to be scaled.
  const open = async (replies, markup = PAGE) =>
    startEditing(await openStudio(replies, { viewport: { width: 1440, height: 900 } }), markup);

  test('drags from the palette, on the canvas and in the layers, and undoes and redoes each', async () => {
    const { page, node, layer, pointIn, drag, hold, button, expectSaved } = await open();
    const BADGE = '<Badge>Badge</Badge>';
    await page.getByRole('radio', { name: 'Insert' }).check();
    await drag(pointIn(button('Badge')), pointIn(node('price'), 0.5, 0.8));
    await expectSaved(HEAD + card(PRICE + BADGE));
    await drag(pointIn(node('head')), pointIn(node('price'), 0.5, 0.2));
    await expectSaved(card(HEAD + PRICE + BADGE));

    await page.getByRole('radio', { name: 'Layers' }).check();
    await hold(pointIn(layer('Heading "Bakery"')), pointIn(layer('Card "Bread"'), 0.5, 0.1));
    await page.keyboard.press('Escape');
    await page.mouse.up();
    await drag(pointIn(layer('Text "3 euros"')), pointIn(layer('Card "Bread"'), 0.5, 0.1));
    await expectSaved(PRICE + card(HEAD + BADGE));

    for (let count = 0; count < 3; count++) await page.keyboard.press('Control+z');
    await expectSaved(HEAD + card(PRICE));
    for (let count = 0; count < 2; count++) await page.keyboard.press('Control+Shift+z');
    await expectSaved(card(HEAD + PRICE + BADGE));
  });

  test('edits text in place, props and the theme, and does the rest by keyboard', async () => {
    const { page, canvas, node, pointIn, property, select, expectSaved, stored } = await open();
    const { keyboard } = page;
    const inPlace = page.getByRole('textbox', { name: 'Text on the page' });
    await property('Radius').selectOption('large');
    await page.mouse.dblclick(...(await pointIn(canvas.getByText('Bread'))));
    await inPlace.fill('Rye');
    await keyboard.press('Enter');
    await expectSaved(HEAD + card(PRICE, 'Rye'));
    expect((await stored()).page.theme).toEqual({ radius: 'large' });

    await select('head', 'Bakery');
    await keyboard.press('Enter');
    await inPlace.fill('Not this');
    await keyboard.press('Escape');
    for (const key of ['Control+c', 'ArrowDown', 'ArrowRight', 'Control+v', 'Alt+ArrowUp', 'Control+d']) {
      await keyboard.press(key);
    }
    await expectSaved(HEAD + card(HEAD + HEAD + PRICE, 'Rye'));
    for (const key of ['Control+x', 'ArrowDown', 'Delete', '/']) await keyboard.press(key);
    await page.getByRole('searchbox', { name: 'Search components' }).fill('butt');
    await keyboard.press('Enter');
    await property('Disabled').click();
    await expectSaved(`${card(HEAD + PRICE, 'Rye')}<Button disabled>Button</Button>`);

    await property('On click').fill('() => {');
    await keyboard.press('Enter');
    await page.getByRole('alert').getByText('Not changed').waitFor();
    expect(await property('On click').inputValue()).toBe('() => {');

    await page.getByRole('radio', { name: 'Tablet' }).check();
    await expect.poll(() => node('card').evaluate(() => innerWidth)).toBe(768);
  });

  test('offers the tables to a form, pastes back where it cut, and saves typed text on leaving Edit', async () => {
    const studio = await startEditing(await openStudio(), '<Card><Text id="note">Un</Text></Card><Form id="form"/>');
    const { page, api, select, property, expectSaved } = studio;
    await api('POST', '/tables/edits', { ops: [{ op: 'create', table: 'leads', fields: [{ name: 'name' }] }] });
    await select('note', 'Text');
    for (const key of ['Control+x', 'Control+v', 'Enter']) await page.keyboard.press(key, { delay: 200 });
    await page.locator('.text-editor').fill('Deux');
    for (const key of ['Control+e', 'Control+e']) await page.keyboard.press(key, { delay: 200 });
    await select('form', 'Form');
    await page.locator('select[aria-label=Table]').waitFor();
    await property('Table').selectOption('leads');
    await expectSaved('<Card><Text>Deux</Text></Card><Form table="leads"/>');
  });

  test("keeps the person's work while the agent streams, through an undo of the turn and a restore", async () => {
    const turn = edit(
      { op: 'set', id: 'card', props: { title: 'Loaves' } },
      { op: 'insert', markup: `<Text id="new">Fresh</Text><Text>${PAUSE}daily</Text>` },
    );
    const studio = await open([turn, { text: 'Done.' }, edit({ op: 'remove', id: 'card' }), { text: 'It is locked.' }]);
    const { page, canvas, node, property, select, button, expectSaved } = studio;
    const first = await studio.send('Add a line');
    await node('new').waitFor();
    await select('price', '3 euros');
    await property('Text').fill('4 euros');
    await page.keyboard.press('Enter');
    await canvas.getByText('4 euros').waitFor();
    expect(await node('new').count()).toBe(1);
    const MINE = '<Text>4 euros</Text>';
    await expectSaved(HEAD + card(MINE));
    studio.endpoint.resume();
    await studio.ended(first);
    const afterTurn = `${HEAD + card(MINE, 'Loaves')}<Text>Fresh</Text><Text>daily</Text>`;
    await expectSaved(afterTurn);
    await expect.poll(() => canvas.locator('#frame-outlines mark').count()).toBe(3);

    await property('Lock against the agent').click();
    await expect.poll(studio.saved).toContain('$locked');
    await studio.ask('Remove the card');
    expect(JSON.stringify(studio.endpoint.requests.at(-1))).toContain('the user has locked price');
    await button('Undo', first).click();
    const LOCKED = '<Text $locked>4 euros</Text>';
    await expectSaved(HEAD + card(LOCKED));

    await button('Page history').click();
    await button('View', page.getByRole('dialog').getByRole('article').filter({ hasText: 'Mortise' })).click();
    await button('Restore').waitFor();
    await canvas.getByText('Loaves').waitFor();
    await button('Restore').click();
    await expectSaved(afterTurn.replace(MINE, LOCKED));
    await button('Undo my edit').click();
    await expectSaved(HEAD + card(LOCKED));
  });

  test('page code can neither edit, select nor unlock, and an edit outlasts a lost server', async () => {
    const studio = await open([], PAGE.replace('title=', '$locked title='));
    const { page, canvas, node, select, pointIn, expectSaved } = studio;
    await select('head', 'Bakery');
    await node('head').evaluate(() => {
      parent.postMessage({ type: 'selected', ids: ['card'] }, '*');
      for (const key of ['Delete', 'l']) dispatchEvent(new KeyboardEvent('keydown', { key, ctrlKey: key === 'l' }));
    });
    await studio.kill();
    await page.keyboard.press('Control+d');
    await canvas.getByText('Bakery').nth(1).waitFor();
    await page.getByText('Not saved yet').waitFor();
    await studio.restart();
    const after = `${HEAD + HEAD}<Card title="Bread" $locked>${PRICE}</Card>`;
    await expectSaved(after);

    // The frame claims that the press was on a node under the lock, and that the drop was outside it.
    await node('head').evaluate(() => {
      const answer = MessagePort.prototype.postMessage;
      const at = (id) => ({ id, box: { x: 0, y: 0, width: 900, height: 900 }, inRow: false });
      MessagePort.prototype.postMessage = function (hit) {
        const path = [at(hit?.path?.[0].id === 'head' ? 'price' : 'head'), at('page')];
        answer.call(this, hit?.path ? { path, gutter: 0 } : hit);
      };
    });
    await page.mouse.move(...(await pointIn(node('head'))));
    await page.mouse.down();
    await page.mouse.move(...(await pointIn(node('price'))), { steps: 3 });
    await page.getByText('Inside a locked node').waitFor();
    await page.mouse.up();
    await studio.property('Text').fill('5 euros');
    await page.keyboard.press('Enter');
    await expectSaved(after.replace('3', '5'));
  });
});
