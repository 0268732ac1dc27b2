import { expect, onTestFinished, test } from 'vitest';
import { useStudio } from '../../apps/studio/src/studio.fixture.ts';
import { driveWorkflows } from '../../apps/studio/src/workflows/workflows.fixture.ts';
import { serveEndpoint } from '../mock-endpoint.ts';
import { describeWith } from '../needs.ts';
import recording from './expense-workflow.json' with { type: 'json' };

describeWith(['chromium'], 'a recorded request for a form and its workflow', ({ chromium }) => {
  const open = useStudio(chromium);

  test('yields the page, the table and the workflow, and 500 and 5,000 take the two branches', async () => {
    const webhook = await serveEndpoint(({ response }) => response.end());
    onTestFinished(() => webhook.close());
    const { host } = new URL(webhook.baseUrl);
    // The address in the recording was the answer to the model's question.
    const [{ request, replies }] = JSON.parse(JSON.stringify(recording.turns).replaceAll('127.0.0.1:4599', host));
    const studio = await open(replies, { env: { MORTISE_ALLOW_PRIVATE: '127.0.0.1' } });
    const { api, button, canvas, log, pages } = studio;
    const { list, dialog, activate } = driveWorkflows(studio);

    const turn = await studio.send(request);
    await log.getByRole('textbox').fill(`http://${host}/expenses`);
    await button('Submit', log).click();
    expect(await (await studio.ended(turn)).innerText()).toContain('8/8');
    expect(webhook.requests).toEqual([]);

    await api('PATCH', `/pages/${(await studio.stored()).id}`, { name: 'Expense form' });
    await button('Submit expense', list).click();
    await activate();
    await pages
      .getByRole('button', { name: /expense form/i })
      .first()
      .click();
    for (const amount of ['500', '5000']) {
      const values = { Employee: 'Tester', Description: 'Travel', Amount: amount, Date: '2027-01-05' };
      for (const [label, value] of Object.entries(values)) await canvas.getByLabel(label).fill(value);
      await button('Submit expense', canvas).click();
      await canvas.getByText('Expense submitted').waitFor();
    }
    const called = () => webhook.requests.map(({ amount }) => amount);
    await list.getByRole('button', { name: 'Approvals 1' }).click();
    await expect.poll(called).toEqual([500]);
    await button('Approve', dialog).click();
    await expect.poll(called).toEqual([500, 5000]);
    const { rows } = await api('POST', '/tables/query', { verb: 'list', table: 'expenses', search: 'Tester' });
    expect(rows.map(({ amount }) => amount)).toEqual([500, 5000]);
  });
});
