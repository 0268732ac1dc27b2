import { expect, test } from 'vitest';
import { describeWith } from '../../../../test/needs.ts';
import { edit, insert, PAUSE, plan, useStudio } from '../studio.fixture.ts';

const heading = (name) => ['heading', { name, exact: true }];
const halfWritten = `<Section title="Early"><Text>First words</Text></Section>${PAUSE}<Section title="Late" />`;

describeWith(['chromium'], 'a turn in the studio', ({ chromium }) => {
  const open = useStudio(chromium);

  test('a first request makes a page, streams a draft, survives a reload and is undone in one click', async () => {
    const studio = await open([
      plan({ Opening: '<Hero title="Hello" />', Body: halfWritten }),
      { text: 'All **done**.' },
    ]);
    const { page, canvas } = studio;
    const turn = await studio.send('Build a greeting');
    await canvas.getByRole(...heading('Early')).waitFor();
    await turn.getByRole('region', { name: 'Plan' }).getByText('Body').waitFor();
    await studio.button('Build a greeting', studio.pages).waitFor();
    expect((await studio.stored()).revision).toBe(0);

    await page.reload();
    await canvas.getByRole(...heading('Early')).waitFor();
    studio.endpoint.resume();
    await studio.ended(turn);
    await canvas.getByRole(...heading('Late')).waitFor();
    expect(await canvas.getByRole('heading').allTextContents()).toEqual(['Hello', 'Early', 'Late']);
    expect(await turn.getByRole('img', { name: 'Done' }).count()).toBe(2);
    expect(await turn.getByRole('region', { name: 'Changes' }).getByRole('listitem').count()).toBe(3);
    expect(await turn.textContent()).toMatch(/Read the page.*All done\..*2 model calls/);
    expect(await turn.textContent()).not.toContain('submit_plan');

    await turn.getByRole('button', { name: 'Opening' }).click();
    expect(await turn.getByRole('definition').first().textContent()).toContain('<Hero title=');

    await studio.button('Undo').click();
    await page.getByText('This page is empty').waitFor();
    expect((await studio.stored()).page.children).toEqual([]);
  });

  test('Stop after a reload takes the draft away and commits nothing', async () => {
    const studio = await open([insert(halfWritten)]);
    const draft = studio.canvas.getByRole(...heading('Early'));
    const turn = await studio.send('Build it');
    await draft.waitFor();
    await studio.page.reload();
    await draft.waitFor();
    await studio.button('Stop').click();
    await turn.getByText('Stopped · No changes').waitFor();
    await draft.waitFor({ state: 'detached' });
    expect(await studio.stored()).toMatchObject({ revision: 0, page: { children: [] } });
  });

  test("Stop works before the run's id has come back", async () => {
    const studio = await open([{ text: `Never${PAUSE} finished` }]);
    await studio.page.route('**/runs', async (route) => {
      await studio.button('Stop').click();
      await route.continue();
    });
    const turn = await studio.ask('Hello');
    expect(await turn.textContent()).toContain('Stopped');
  });

  test("Undo reverts a turn, and says what it kept for a person's later edit", async () => {
    const studio = await open([insert('<Heading>One</Heading><Heading>Two</Heading>'), { text: 'Added.' }]);
    const turn = await studio.ask('Add two headings');
    await turn.getByRole('region', { name: 'Plan' }).getByText('Edit the page').waitFor();
    const [, second] = (await studio.stored()).page.children;
    await studio.editAsPerson({ op: 'set', id: second.id, text: 'Mine' });
    await studio.canvas.getByRole(...heading('Mine')).waitFor();

    await studio.button('Undo').click();
    await turn.getByText('Kept, because').waitFor();
    await expect.poll(() => studio.canvas.getByRole('heading').allTextContents()).toEqual(['Mine']);
    await studio.page.reload();
    await turn.getByText('Undone').waitFor();
    expect(await studio.button('Undo').count()).toBe(0);
  });

  test('an Undo that can revert nothing says so, and works once the later turn is undone', async () => {
    const retitle = (text) => [edit({ op: 'set', id: 'title', text }), { text: 'Changed.' }];
    const first = [insert('<Heading id="title">One</Heading>'), { text: 'Added.' }];
    const studio = await open([...first, ...retitle('Two'), ...retitle('Three')]);
    await studio.ask('Add a heading');
    const [second, third] = [await studio.ask('Make it two'), await studio.ask('Make it three')];

    await studio.button('Undo', second).click();
    await second.getByText('Undo that first').waitFor();
    await studio.button('Undo', third).click();
    await studio.canvas.getByRole(...heading('Two')).waitFor();
    await studio.button('Undo', second).click();
    await studio.canvas.getByRole(...heading('One')).waitFor();
  });

  test('a change reveals its node, and a selected node goes with the next message', async () => {
    const replies = [insert(`${'<Hero title="Filler" />'.repeat(4)}<Heading>Far down</Heading>`), { text: 'Added.' }];
    const studio = await open(replies, { reducedMotion: 'reduce' });
    const turn = await studio.ask('Add a long page');
    const target = studio.canvas.getByRole(...heading('Far down'));
    const inView = () => target.evaluate((element) => element.getBoundingClientRect().top < innerHeight);
    // The canvas may have followed the draft down.
    await target.evaluate(() => scrollTo(0, 0));
    expect(await inView()).toBe(false);
    await turn.getByRole('button', { name: 'Far down' }).click();
    await expect.poll(inView).toBe(true);

    await target.click();
    await studio.page.getByRole('group', { name: 'Selected' }).getByText('Far down').waitFor();
    const { id } = (await studio.stored()).page.children.at(-1);
    replies.push(edit({ op: 'set', id, text: 'Renamed' }), { text: 'Done.' });
    const sent = studio.page.waitForRequest('**/runs');
    await studio.ask('Rename this');
    expect((await sent).postDataJSON()).toMatchObject({ message: 'Rename this', selection: [id] });
    await studio.canvas.getByRole(...heading('Renamed')).waitFor();
  });

  test('a turn that a crash cut off is continued, and its edit is not made twice', async () => {
    const add = edit({ op: 'insert', markup: '<Heading>Once</Heading>' });
    const studio = await open([add, { text: `Half an${PAUSE} answer` }, add, { text: 'All done' }]);
    await (await studio.send('Add a heading')).getByText('Half an').waitFor();
    await studio.kill();
    await studio.restart();
    await studio.button('Continue').click();
    await studio.log.getByText('All done').waitFor();
    expect(await studio.canvas.getByRole(...heading('Once')).count()).toBe(1);
    expect(await studio.button('Continue').count()).toBe(0);
  });

  test('a killed server loses neither the typed message nor the turn', async () => {
    const studio = await open([{ text: `Half an${PAUSE} answer` }, { text: 'A whole answer' }]);
    const turn = await studio.send('Tell me');
    await turn.getByText('Half an').waitFor();
    await studio.kill();
    await studio.page.getByText('Reconnecting').waitFor();
    await studio.restart();
    await turn.getByText('This turn was interrupted').waitFor();
    await studio.button('Retry').click();
    await studio.log.getByText('A whole answer').waitFor();
    expect(await (await studio.ended()).textContent()).toMatch(/^Tell me.*A whole answer/);
    expect(await studio.turns.count()).toBe(1);

    await studio.kill();
    await studio.send('Still there?');
    await studio.page.getByText('Your message was not sent').waitFor();
    expect(await studio.input.inputValue()).toBe('Still there?');
  });
});
