import { expect, test } from 'vitest';
import { describeWith } from '../../../../test/needs.ts';
import { audit, dashboard, openApp, settings } from './app-pages.fixture.ts';
import { frameForSuite } from './frame.fixture.ts';

const button = (within, name) => within.getByRole('button', { name, exact: true });
const column = (frame, position) => frame.locator(`.m-table tbody td:nth-child(${position})`).allInnerTexts();
const text = (locator) => expect.poll(() => locator.innerText());

describeWith(['chromium'], 'the materials of an app, in the sandboxed frame', ({ chromium }) => {
  const served = frameForSuite(chromium);

  test('a data table is paged, sorted and searched by its host, and its rows are edited', async () => {
    const { tab, frame, requests, tables } = await openApp(served, dashboard);
    const pager = frame.locator('.m-table-pager');
    await text(pager).toBe('1–6 of 40');
    const cells = await frame.locator('.m-table tbody tr').first().locator('td').allInnerTexts();
    expect(cells.slice(0, 5)).toEqual(['Ada Okafor', 'customer1@example.com', 'Active', '$250', 'Jan 10, 2026']);
    await button(frame, 'Next').click();
    await expect.poll(() => column(frame, 4)).toContain('$1,750');
    await button(frame, 'Revenue').press('Enter');
    await tab.keyboard.press('Enter');
    await expect.poll(async () => (await column(frame, 4))[0]).toBe('$10,000');
    await frame.getByRole('searchbox').fill('hana silva');
    await expect.poll(() => column(frame, 1)).toEqual(['Hana Silva']);
    expect(requests.filter(({ verb }) => verb === 'list').every(({ limit }) => limit === 6)).toBe(true);

    const dialog = frame.getByRole('dialog');
    await button(frame, 'Edit Hana Silva').click();
    await dialog.getByLabel('Revenue').fill('12.5');
    await tables.request({ table: 'customers', verb: 'update', id: '40', values: { status: 'Lead' } });
    await button(dialog, 'Save').click();
    await expect.poll(() => column(frame, 4)).toEqual(['$12.50']);
    expect(await column(frame, 3)).toEqual(['Lead']);

    await button(frame, 'Delete Hana Silva').click();
    await button(dialog, 'Cancel').click();
    expect(requests.some(({ verb }) => verb === 'remove')).toBe(false);
    await button(frame, 'Delete Hana Silva').click();
    await button(dialog, 'Delete').click();
    await frame.getByText('Nothing matches your search').waitFor();
    await text(frame.locator('.m-stat strong').first()).toBe('39');
  });

  test("a form made from a table puts the server's refusal on its field, then adds the row everywhere", async () => {
    const { tab, frame, requests } = await openApp(served, dashboard);
    const figures = () => frame.locator('.m-chart tbody tr').allTextContents();
    await expect.poll(figures).toContain('Mar$0');
    await button(frame, 'New customer').click();
    const dialog = frame.getByRole('dialog', { name: 'New customer' });
    await dialog.getByLabel('Name').press('Enter');
    await text(dialog.getByRole('alert')).toBe('This field is required.');
    expect(requests.some(({ verb }) => verb === 'add')).toBe(false);

    await dialog.getByLabel('Name').fill('Ivo');
    await dialog.getByLabel('Revenue').fill('700');
    await dialog.getByLabel('Joined').fill('2026-03-05');
    // The browser takes an address with no dot, and the table does not.
    await dialog.getByLabel('Email').fill('ivo@home');
    await button(dialog, 'Submit').click();
    await text(dialog.locator('[data-type=email] [role=alert]')).toBe(
      'Email must be an email address, not "ivo@home".',
    );
    await tab.keyboard.press('End');
    await tab.keyboard.type('.org\n');

    await frame.getByText('Customer added.').waitFor();
    expect(await dialog.count()).toBe(0);
    expect(await frame.locator(':focus').innerText()).toBe('New customer');
    await expect.poll(figures).toContain('Mar$700');
    await expect.poll(() => frame.locator('.m-stat strong').allInnerTexts()).toEqual(['41', '$205,700', '10', '2.4%']);
    await text(frame.locator('.m-table-pager')).toBe('1–6 of 41');
  });

  test('while the host fails, nothing typed is lost and a table can be tried again', async () => {
    const { frame, host } = await openApp(
      served,
      `<Field label='Status' type='select' options={['Lead']} bind='state.status'/><Form table='customers' fields={['name']}/>
       <Table table='customers' columns={['name']} where={{status:state.status}}/><Stat label='All' table='customers' where={{status:state.status}}/>`,
      { state: { status: '' } },
    );
    await text(frame.locator('.m-stat strong')).toBe('40');
    const { answer } = host;
    host.answer = () => Promise.reject(new Error('The server is away.'));
    await frame.getByLabel('Name').fill('Ivo');
    await button(frame, 'Submit').click();
    await text(frame.locator('.m-form [role=alert]')).toBe('The server is away.');
    expect(await frame.getByLabel('Name').inputValue()).toBe('Ivo');
    await frame.getByLabel('Status').selectOption('Lead');
    await text(frame.locator('.m-table [role=alert]')).toContain('The server is away.');
    host.answer = answer;
    await button(frame.locator('.m-table'), 'Try again').click();
    await expect.poll(() => column(frame, 1)).toHaveLength(10);
  });

  test('inline rows, tabs, fields and charts work by keyboard, and bad props are faults on their own nodes', async () => {
    const { tab, frame, heard, send } = await openApp(
      served,
      `<Tabs bind='state.tab'><Tab label='Rows'><Table id='goods' pageSize={3} onRowClick={(row) => setState({picked: row[0]})}
         rows={[['Item','Price','Year'],['Desk','$1,200',2024],['Lamp','',2025],['Pen','$9',2023],['Chair','$85',2026]]}/></Tab>
       <Tab label='Never' condition={false}/>
       <Tab label='Form'><Form><Field label='Code' min={3} max={4}/><Field label='On' type='switch'/><Field label='Level' type='slider' max={5}/>
         <Field label='Days' type='multiselect' options={['Mon','Tue','Wed']} required/></Form></Tab></Tabs>
       <Text anchor='said'>{state.tab} {state.picked}</Text><Chart title='Sales' labels={['Jan','Feb']} values={{East:[1,2500]}}/>
       <Chart values={['many']}/><Table table='customers' columns={['nmae']}/>`,
      { state: { tab: 'Rows' } },
    );
    await button(frame, 'Price').press('Enter');
    expect(await column(frame, 2)).toEqual(['$9', '$85', '$1,200']);
    expect(await column(frame, 3)).toEqual(['2023', '2026', '2024']);
    await frame.getByRole('row', { name: 'Chair' }).press('Enter');
    await frame.getByRole('tab', { name: 'Rows' }).press('ArrowRight');
    await text(frame.locator('#said')).toBe('Form Chair');
    expect(await frame.getByRole('tab').allInnerTexts()).toEqual(['Rows', 'Form']);

    await frame.getByLabel('Code').fill('abcde');
    await tab.keyboard.press('Enter');
    expect(await frame.locator('.m-form [role=alert]').allInnerTexts()).toEqual([
      'Use at most 4 characters.',
      'This field is required.',
    ]);
    for (const key of 'End Backspace Tab Space Tab ArrowRight Tab Space Tab Tab Space Enter'.split(' '))
      await tab.keyboard.press(key);
    await expect
      .poll(() => heard('submitted'))
      .toMatchObject([{ values: { Code: 'abcd', On: true, Level: 1, Days: ['Mon', 'Wed'] } }]);

    await send({ type: 'reveal', ids: ['goods'] });
    await text(frame.locator('#said')).toBe('Rows Chair');

    await frame.getByRole('img', { name: 'Sales' }).press('End');
    expect(await frame.locator('.m-plot-tip').textContent()).toBe('FebEast2,500');
    await text(frame.locator('.m-chart [role=alert]')).toBe('values must be numbers, but one is "many".');
    await text(frame.locator('.m-table [role=alert]')).toContain('"nmae"');
  });

  test.each([
    ['English, wide and light', dashboard, { width: 1280 }],
    ['English, narrow and dark', dashboard, { width: 360, colorScheme: 'dark' }],
    ['Chinese, narrow and light', settings, { width: 360 }],
  ])('%s: axe finds nothing serious, and nothing overflows', async (_, markup, options) => {
    const { frame } = await openApp(served, markup, options);
    await frame.waitForFunction(() => !document.querySelector('.m-skeleton'));
    expect(await audit(frame)).toEqual([]);
    if (markup === settings) return expect(await button(frame, '提交').count()).toBe(1);
    await button(frame, 'Add').click();
    await button(frame.getByRole('dialog'), 'Add').click();
    expect(await audit(frame)).toEqual([]);
  });
});
