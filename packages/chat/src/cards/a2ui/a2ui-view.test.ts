// biome-ignore-all lint/suspicious/noTemplateCurlyInString: `${…}` is A2UI's own syntax
import { expect, test } from 'vitest';
import { describeWith } from '../../../../../test/needs.ts';
import { listen, useCards } from '../cards.fixture.ts';
import { cardOf, form, showcase } from './showcase.fixture.ts';

describeWith(['chromium'], 'a card in a browser', ({ chromium }) => {
  const open = useCards(chromium);

  test('a form says what is wrong, keeps its input when unmounted, and is sent by Enter', async () => {
    const { page, button, events, show, violations } = await open([form], { timezoneId: 'Asia/Shanghai' });
    expect(await page.getByText('This is required.').count()).toBe(0);
    await button('Book').click();
    await page.getByText('This is required.').waitFor();
    await page.getByText('Use an email address.').waitFor();
    expect(await events()).toEqual([]);
    expect(await violations()).toEqual([]);

    await page.getByLabel('Name').fill('Ada');
    await page.evaluate('window.kept = cards; show([])');
    await page.getByLabel('Name').waitFor({ state: 'detached' });
    await page.evaluate('show(kept)');
    await page.getByText('For Ada').waitFor();
    expect(await page.getByLabel('When').inputValue()).toBe('2027-03-01T19:00');
    await page.getByLabel('When').fill('2027-03-02T20:30');
    await page.getByLabel('Guests').press('ArrowRight');
    await page.getByLabel('Terrace').check();
    await page.getByLabel('Vegan').check();
    await page.getByLabel('Filter').fill('nut');
    await page.getByLabel('No nuts').check();
    await page.getByLabel('Remind me').check();
    await page.getByLabel('Email').fill('ada@example.com');
    await page.getByLabel('Email').press('Enter');
    const input = {
      '/name': 'Ada',
      '/email': 'ada@example.com',
      '/when': '2027-03-02T20:30:00+08:00',
      '/guests': 3,
      '/area': ['Terrace'],
      '/diet': ['Vegan', 'No nuts'],
      '/remind': true,
    };
    expect(await events()).toMatchObject([{ action: 'book', label: 'Book', input }]);

    await show(undefined, { disabled: true });
    await expect.poll(() => button('Book').isDisabled()).toBe(true);
  });

  test('a date can be retyped part by part', async () => {
    const { page } = await open([
      cardOf([{ component: 'DateTimeInput', label: 'Day', value: '${/day}' }, 'Is ${/day}'], { day: '2027-03-01' }),
    ]);
    await page.getByLabel('Day').press('Backspace');
    await page.keyboard.type('12252028');
    await page.getByText('Is 2028-12-25').waitFor();
  });

  test('tabs follow the arrow keys, and a modal opens without an event and closes on its own button', async () => {
    const confirm = { component: 'Button', child: 'Yes', action: 'yes' };
    const modal = { component: 'Modal', trigger: { ...confirm, child: 'Delete' }, content: confirm };
    const tabs = [
      { title: 'One', child: 'First' },
      { title: 'Two', child: modal },
    ];
    const { page, button, events, violations } = await open([cardOf([{ component: 'Tabs', tabs }])]);
    await page.getByRole('tab', { name: 'One' }).press('ArrowLeft');
    await button('Delete').click();
    expect(await violations()).toEqual([]);
    await button('Yes').click();
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
    expect(await events()).toMatchObject([{ action: 'yes', label: 'Yes' }]);
  });

  test('markup stays text, and nothing remote is fetched without a click', async () => {
    const { origin, urls } = await listen((_, response) =>
      response.setHeader('content-type', 'image/svg+xml').end('<svg xmlns="http://www.w3.org/2000/svg"/>'),
    );
    const children = [
      `<img src="${origin}/html"> **bold** [link](javascript:alert(1)) ![](${origin}/markdown)`,
      { component: 'Image', url: `${origin}/image?\${/q}`, description: 'Map' },
      { component: 'Video', url: `${origin}/video`, posterUrl: `${origin}/poster` },
      { component: 'AudioPlayer', url: `${origin}/audio` },
      { component: 'TextField', label: 'Query', value: '${/q}' },
    ];
    const { page } = await open([cardOf(children)], { strict: false });
    await page.getByText('<img src=').waitFor();
    expect(await page.locator('img, video, audio, a[href^="javascript"]').count()).toBe(0);

    await page.getByRole('button', { name: /^Load image, Map/ }).click();
    await expect.poll(() => urls).toEqual(['/image?']);
    await page.getByLabel('Query').fill('secret');
    await page.getByRole('button', { name: /^Play audio/ }).click();
    await page.getByRole('link', { name: /^Open in a new tab/ }).waitFor();
    expect(urls).toEqual(['/image?', '/audio']);
  });

  test('a chart is painted, follows the theme and has a table, and only then is its code loaded', async () => {
    const { page, button, show, urls } = await open([cardOf(['Text alone'])]);
    expect(urls.join()).not.toMatch(/chart|mcp-app|re2|index\.esm/);
    await show([showcase[2]]);
    const picture = () =>
      page
        .locator('canvas')
        .first()
        .evaluate((canvas) => canvas.toDataURL());
    await expect.poll(async () => (await picture()).length).toBeGreaterThan(8000);
    expect(urls.join()).toMatch(/chart/);
    const light = await picture();
    await page.emulateMedia({ colorScheme: 'dark' });
    await expect.poll(picture, { timeout: 10_000 }).not.toBe(light);
    await button('Show data').first().click();
    expect(await page.getByRole('row').last().getByRole('cell').allTextContents()).toEqual(['May', '152', '54']);
  });

  test('a field that cannot be written says why', async () => {
    const field = { component: 'TextField', label: 'Name', value: '${/people/name}' };
    const { page } = await open([cardOf([field], { people: [] })]);
    await page.getByLabel('Name').fill('Ada');
    expect(await page.getByRole('alert').textContent()).toContain('a list takes an index');
  });

  test('a long table grows on request', async () => {
    const rows = Array.from({ length: 50 }, (_, id) => ({ id }));
    const { page, button } = await open([cardOf([{ component: 'Table', rows }])]);
    await button('Show more (30 left)').click();
    expect(await page.getByRole('cell').count()).toBe(50);
  });

  test("a host's renderer draws its format, and a card that cannot be drawn shows its data and why", async () => {
    const card = (format) => ({ ...cardOf([{ component: 'Map' }], { label: 'Mine' }), format });
    const cards = ['own', 'a2ui', 'flexview', 'broken', 'mcp-app'].map(card);
    const { page, button, events, violations } = await open(cards, { props: { locale: 'zh-CN' } });
    await button('Mine').click();
    expect(await events()).toEqual([{ action: 'own' }]);
    const reasons = ['"component" is "Map"', '没有“flexview”格式的渲染器', 'It broke.', 'MCP 服务器'];
    expect(await page.locator('.mortise-card-fallback').allTextContents()).toEqual(
      reasons.map((reason) => expect.stringMatching(new RegExp(`^无法显示这张卡片.*${reason}.*"label": "Mine"`, 's'))),
    );
    expect(await violations()).toEqual([]);
  });
});
