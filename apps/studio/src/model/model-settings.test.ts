import { expect, test } from 'vitest';
import { describeWith } from '../../../../test/needs.ts';
import { useStudio } from '../studio.fixture.ts';

const apiKey = 'the-right-key-0123456789';

describeWith(['chromium'], 'choosing a model', ({ chromium }) => {
  const open = useStudio(chromium);

  test('a wrong key is named by the test and by the turn, which is retried with the right one', async () => {
    const studio = await open([{ text: 'OK' }, { text: 'Hello there' }], { configured: false, apiKey });
    const { page, button, endpoint } = studio;
    await page.getByRole('radio', { name: 'Custom' }).check();
    await studio.fillModelForm({ baseUrl: endpoint.baseUrl, apiKey: 'a-wrong-key-0123456789' });
    await button('Test connection').click();
    await page.getByRole('alert').getByText('The API key was refused').waitFor();
    await button('Save and start').click();

    const failed = await studio.ask('Say hello');
    expect(await failed.getByRole('alert').textContent()).toContain('The API key was refused');
    await button('Model settings', failed).click();
    expect(await page.getByLabel('API key').inputValue()).toBe('');
    await page.getByLabel('API key').fill(apiKey);
    await button('Test connection').click();
    await page.getByText('The model answered').waitFor();
    await button('Save').click();
    await button('Retry').click();
    await studio.log.getByText('Hello there').waitFor();
    expect(await (await studio.ended()).textContent()).toMatch(/^Say hello.*Hello there/);

    // The endpoint quoted the wrong key in its refusals.
    await page.reload();
    await studio.ended();
    await button('Model settings').first().click();
    const seen = [await page.content(), await page.context().storageState(), studio.server.output];
    expect(JSON.stringify(seen)).not.toContain('key-0123456789');
  });

  test('the local model shows its progress and its failure, and opens the studio when ready', async () => {
    const local = { name: 'Tiny', bytes: 2e9 };
    let status = { state: 'unset' };
    // Every model request is answered here, so the server downloads nothing.
    const prepare = (page) =>
      page.route('**/api/model', (route) => {
        if (route.request().method() === 'PUT') {
          status = { state: 'preparing', kind: 'local', progress: { step: 'download', done: 5e8, total: 2e9 } };
        }
        return route.fulfill({ json: { ...status, local } });
      });
    const { page, button, input } = await open([], { configured: false, prepare });
    await page.getByLabel('API key').fill(apiKey);
    await page.getByRole('radio', { name: 'OpenAI' }).check();
    expect(await page.getByLabel('API key').inputValue()).toBe('');

    await page.getByRole('radio', { name: 'Local model' }).check();
    await button('Download and use').click();
    await page.getByText('500 MB / 2.0 GB').waitFor();
    status = { state: 'failed', kind: 'local', error: 'The disk is full.' };
    await page.getByRole('alert').getByText('The disk is full.').waitFor();
    await button('Try again').click();
    await page.getByRole('progressbar').waitFor();
    status = { state: 'ready', kind: 'local', model: 'Tiny' };
    await input.waitFor();
  });

  test('a model from the environment is shown as such', async () => {
    const { page, button } = await open();
    await button('Model settings').click();
    expect(await page.getByRole('dialog').textContent()).toMatch(/scripted.*environment sets this model/);
    expect(await page.getByLabel('API key').count()).toBe(0);
  });
});
