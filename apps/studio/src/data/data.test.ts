import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { describeWith } from '../../../../test/needs.ts';
import { useStudio } from '../studio.fixture.ts';

const CSV = 'Name;Spend;Since\r\nAnn;1.234,5;25.01.2026\r\n张伟;20;03.02.2026\r\n=Bo;7;\r\n';

describeWith(['chromium'], 'the Data section', ({ chromium }) => {
  const openStudio = useStudio(chromium);

  it('imports a file, edits it by keyboard, guards its values, and exports it', async () => {
    const add = {
      calls: [{ name: 'edit_tables', arguments: { ops: [{ op: 'add', table: 'people', rows: [['Cy', 1, null]] }] } }],
    };
    const { page, button, api, ask } = await openStudio([add, { text: 'Added.' }]);
    const dialog = page.getByRole('dialog');
    const cell = (name) => page.getByRole('grid').locator('td').filter({ hasText: name });
    const stored = (field) =>
      expect.poll(
        async () =>
          (await api('POST', '/tables/query', { verb: 'list', table: 'people' })).rows.map((row) => row[field]),
        { timeout: 20_000 },
      );
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };

    await button('Import CSV').click();
    await dialog
      .getByLabel('CSV file')
      .setInputFiles({ name: 'People.csv', mimeType: 'text/csv', buffer: Buffer.from(CSV) });
    await button('Import 3 rows').click();

    await cell('Ann').click();
    await press('ArrowRight', 'x', 'Enter');
    expect(await page.getByRole('alert').textContent()).toBe('Spend must be a number, not "x".');
    await press('Backspace', '5', '0', 'Enter', '6', 'Tab');
    await stored('spend').toEqual([50, 6, 7]);
    await press('Control+z');
    await stored('spend').toEqual([50, 20, 7]);
    await press('Shift+Space', 'Control+Delete');
    await cell('张伟').waitFor({ state: 'detached' });
    await press('Control+z');
    await cell('张伟').waitFor();

    await button('Add row').click();
    await dialog.getByLabel('Name').fill('Di');
    await press('Enter');
    await cell('Di').waitFor();

    await page.getByRole('columnheader', { name: 'Name' }).hover();
    await button('Edit the field Name').click();
    await dialog.getByLabel('Type').selectOption('number');
    await button('Save').click();
    await dialog.getByText('This would delete 4 values of Name').waitFor();
    await button('Cancel').click();

    const turn = await ask('Add Cy');
    await cell('Cy').waitFor();
    await button('Undo', turn).click();
    await cell('Cy').waitFor({ state: 'detached' });

    await page.getByRole('searchbox', { name: 'Search' }).fill('伟');
    await page.getByText('1 row', { exact: true }).waitFor();
    const [download] = await Promise.all([page.waitForEvent('download'), button('Export CSV').click()]);
    expect(readFileSync(await download.path(), 'utf8')).toBe(
      "\uFEFFName,Spend,Since\r\nAnn,50,2026-01-25\r\n张伟,20,2026-02-03\r\n'=Bo,7,\r\nDi,,\r\n",
    );

    await page.getByRole('searchbox', { name: 'Search' }).fill('');
    await cell('Di').click();
    await cell('Di').evaluate((target) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', 'Ed\t8\r\nFlo\t9\r\n');
      target.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    });
    await stored('spend').toEqual([50, 20, 7, 8, 9]);
  });
});
