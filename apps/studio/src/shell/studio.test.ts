import { expect, test } from 'vitest';
import { describeWith } from '../../../../test/needs.ts';
import { insert, useStudio } from '../studio.fixture.ts';

describeWith(['chromium'], 'the studio', ({ chromium }) => {
  const open = useStudio(chromium);

  test('signs in from the fragment, clears it, and explains a link or a token that does not work', async () => {
    const addresses = [];
    const prepare = (page) => page.on('request', (request) => addresses.push(request.url()));
    const { page, input, server, ask } = await open([{ text: 'Hi.' }], { prepare });
    await input.waitFor();
    expect(page.url()).toBe(`${server.origin}/`);
    await ask('Hello');
    expect(addresses).toContainEqual(expect.stringContaining('/events'));
    expect(addresses.join()).not.toContain(server.token);

    await page.evaluate(() => localStorage.setItem('mortise.token', 'stale'));
    await page.reload();
    await page.getByRole('heading', { name: 'Sign in' }).waitFor();
    await page.goto(`${server.origin}/#code=wrong`);
    await page.getByText('That link no longer works').waitFor();
    await page.goto(server.url);
    await input.waitFor();
  });

  test('pages are created, renamed and deleted, and the open one survives a reload', async () => {
    const studio = await open([insert('<Heading>Kept</Heading>'), { text: 'Added.' }]);
    const { page, pages, button } = studio;
    await studio.ask('First');
    await button('New page').click();
    await button('Untitled page', pages).dblclick();
    await page.getByLabel('Page name').fill('Second');
    await page.keyboard.press('Enter');
    await page.getByRole('heading', { name: 'Second' }).waitFor();

    await button('First', pages).click();
    await page.reload();
    await studio.turns.waitFor();
    await button('New conversation').click();
    await page.getByText('What should change?').waitFor();
    await studio.canvas.getByText('Kept').waitFor();

    const first = pages.getByRole('listitem').filter({ hasText: 'First' });
    for (const answer of ['Cancel', 'Delete']) {
      await first.hover();
      await button('Delete', first).click();
      await button(answer, page.getByRole('dialog')).click();
    }
    await page.getByRole('heading', { name: 'Second' }).waitFor();
    expect((await studio.api('GET', '/pages')).pages).toMatchObject([{ name: 'Second' }]);
  });

  test("fits a phone, in the browser's language until another is chosen", async () => {
    const studio = await open([insert('<Heading>你好</Heading>'), { text: '好了。' }], {
      locale: 'zh-CN',
      viewport: { width: 360, height: 720 },
    });
    const { page, button } = studio;
    await page.getByRole('button', { name: '做一个定价页' }).click();
    await button('发送').click();
    await page.getByText('编辑页面').waitFor();
    await page.getByRole('button', { name: '你好' }).click();
    await studio.log.waitFor({ state: 'hidden' });
    await page.getByTitle('页面预览').contentFrame().getByText('你好').waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

    await button('页面').click();
    await page.getByRole('radio', { name: 'English' }).check();
    await page.reload();
    await page.getByText('Edit the page').waitFor();
  });
});
