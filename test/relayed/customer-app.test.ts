import { expect, test } from 'vitest';
import { useStudio } from '../../apps/studio/src/studio.fixture.ts';
import { describeWith } from '../needs.ts';
import recording from './customer-app.json' with { type: 'json' };

describeWith(['chromium'], 'a recorded request for a data app', ({ chromium }) => {
  const open = useStudio(chromium);

  test('builds it, and a row added on the published page is in the table and the chart after a restart', async () => {
    const [{ request, replies }] = recording.turns;
    const { page, ask, button, endpoint, stored, kill, restart } = await open(replies);
    await ask(request);
    expect(endpoint.requests).toHaveLength(3);
    expect(endpoint.requests[2].messages.at(-1).content).toContain('No faults found.');
    expect((await stored()).page.theme).toEqual({ preset: 'stripe' });

    await button('Publish').click();
    await button('Publish', page.getByRole('dialog')).click();
    await page.goto(await page.getByLabel('Published address').inputValue());
    const view = page.locator('iframe').contentFrame();
    await button('Add customer', view).click();
    const form = view.getByRole('dialog');
    const values = { Name: 'New customer', Email: 'new@example.com', Sales: '7777', Joined: '2025-07-02' };
    for (const [label, value] of Object.entries(values)) await form.getByLabel(label).fill(value);
    await form.getByLabel('Status').selectOption('Active');
    await button('Save customer', form).click();
    await view.getByText('$49,477').waitFor();

    await kill();
    await restart();
    await page.reload();
    await view.getByRole('searchbox').fill('new@');
    await expect
      .poll(() => view.locator('.m-table tbody tr').allInnerTexts())
      .toEqual([expect.stringContaining('$7,777')]);
    await expect.poll(() => view.locator('.m-chart tr').last().textContent()).toMatch(/Jul.*7,777/);
  });
});
