import { expect, test } from 'vitest';
import { describeWith } from '../../../../test/needs.ts';
import { PAUSE, useStudio } from '../studio.fixture.ts';
import { adding, driveWorkflows, expenseNodes, expensesTable } from './workflows.fixture.ts';

const eventually = (read) => expect.poll(read, { timeout: 20_000 });

describeWith(['chromium'], 'workflows in the studio', ({ chromium }) => {
  const openStudio = useStudio(chromium);
  async function open(...args) {
    const studio = await openStudio(...args);
    await studio.input.waitFor();
    return { ...studio, ...driveWorkflows(studio) };
  }

  test('a published form takes one branch for 500 and the other for 5,000', async () => {
    const steps = [
      ['edit_tables', [expensesTable]],
      ['diff_update_workflow', adding(expenseNodes)],
      ['diff_update_page_dsl', [{ op: 'insert', markup: "<Form table='expenses' workflow='Expenses'/>" }]],
    ].map(([tool, ops], index) => ({ step_id: `step_${index}`, name: tool, tool, args: { ops } }));
    const studio = await open([
      { calls: [{ name: 'open_workflow', arguments: { name: 'Expenses', create: true } }] },
      { calls: [{ name: 'submit_plan', arguments: { steps } }] },
      { text: 'Built.' },
    ]);
    const { page, api, button, view, list, dialog, status } = studio;
    const rows = async () => (await api('POST', '/tables/query', { verb: 'list', table: 'expenses' })).rows;
    const turn = await studio.ask('Expense form');

    await button('Publish').click();
    await dialog.getByText('Start the workflow “Expenses”').waitFor();
    await button('Publish', dialog).click();
    const address = await dialog.getByLabel('Published address').inputValue();
    await page.keyboard.press('Escape');
    await turn.getByRole('button', { name: 'Ask a manager' }).click();
    await view.locator('.selected[data-id="ask"]').waitFor();
    const visitor = await page.context().newPage();
    await visitor.goto(address);
    const form = visitor.locator('iframe').contentFrame();
    async function submit(item, amount) {
      await form.getByLabel('Item').fill(item);
      await form.getByLabel('Amount').fill(amount);
      await button('Submit', form).click();
    }

    await submit('Taxi', '500');
    await form.getByRole('alert').getByText('is not active').waitFor();
    await studio.activate();
    await button('Submit', form).click();
    await form.getByText('Thank you!').waitFor();
    await status('save', 'Completed').waitFor();
    expect(await status('ask', 'Completed').count()).toBe(0);

    await submit('Laptop', '5000');
    await status('ask', 'Waiting').waitFor();
    expect(await rows()).toMatchObject([{ item: 'Taxi', amount: 500 }]);
    await list.getByRole('button', { name: 'Approvals 1' }).click();
    await dialog.getByText('Pay 5000 for Laptop?').waitFor();
    expect(await studio.audit()).toEqual([]);
    await button('Approve').click();
    await dialog.getByText('Nothing is waiting').waitFor();
    await page.keyboard.press('Escape');
    await eventually(async () => (await rows()).map(({ amount }) => amount).sort()).toEqual([500, 5000]);

    await view.getByRole('radio', { name: 'Runs' }).check();
    await view.getByRole('button', { name: 'From a page' }).first().click();
    await status('save', 'Completed').click();
    await view.getByRole('figure', { name: 'Input' }).getByText('"amount": 5000').waitFor();
    expect(await studio.audit()).toEqual([]);

    // A test with real effects takes the answer that the person picks.
    for (const [answer, saved] of [
      ['As if rejected', 2],
      ['As if approved', 3],
    ]) {
      await button('Test', view).click();
      await dialog.getByLabel('Input').fill('{"item": "Desk", "amount": 2000}');
      await dialog.getByRole('radio', { name: answer }).check();
      await dialog.getByRole('radio', { name: 'Real effects' }).check();
      await button('Run', dialog).click();
      await dialog.waitFor({ state: 'hidden' });
      expect(await rows()).toHaveLength(saved);
    }

    // In the studio, code gets the response of a workflow that it names.
    const echo = await studio.create('Echo', [
      { ...expenseNodes[0], next: 'reply' },
      { id: 'reply', type: 'respond', settings: { body: 'Heard {{input.word}}' } },
    ]);
    await api('PUT', `/workflows/${echo}/activation`, { revision: 1 });
    await studio.pages.getByRole('button', { name: 'Expense form' }).click();
    const call = "async () => setState({ said: await workflows.run('Echo', { word: 'you' }) })";
    await studio.editAsPerson({
      op: 'insert',
      markup: `<Button onClick={${call}}>Call</Button><Text>{state.said}</Text>`,
    });
    await page.getByRole('radio', { name: 'Preview' }).check();
    await button('Call', studio.canvas).click();
    await studio.canvas.getByText('Heard you').waitFor();

    // A visitor gets what was published: no way round the workflow, and none that the page has named since.
    const post = async (route, data) => (await visitor.request.post(`${address}/${route}`, { data })).json();
    expect((await post('workflow', { workflow: 'Echo' })).error.message).toContain('may not start');
    await post('data', { table: 'expenses', verb: 'add', values: { item: 'Yacht', amount: 9e6 } });
    expect(await rows()).toHaveLength(3);
  });

  test('is built by mouse and keyboard, and undone', async () => {
    const studio = await open();
    const { page, button, view, node, port, settings, graph, dialog } = studio;
    const { keyboard, mouse } = page;
    async function pick(search, id) {
      await dialog.getByRole('combobox').fill(search);
      await keyboard.press('Enter');
      await view.locator(`.selected[data-id="${id}"]`).waitFor();
    }
    async function drag(from, to) {
      await from.hover();
      await mouse.down();
      await to();
      await mouse.up();
    }

    await button('New workflow').click();
    await button('Add a trigger').click();
    await pick('webhook', 'webhook1');
    await keyboard.press('a');
    await pick('cond', 'condition1');
    await node('condition1').getByRole('img', { name: '“If” is not set' }).waitFor();
    const condition = settings.getByRole('textbox', { name: 'If' });
    await condition.fill('{{input.body.n >');
    await keyboard.press('Enter');
    await view.getByRole('alert').getByText('Not changed').waitFor();
    expect(await condition.inputValue()).toBe('{{input.body.n >');
    await condition.fill('{{input.body.n > 1}}');
    await settings.getByLabel('Wire “false” to').selectOption({ label: 'End here' });
    await port('condition1', 'true').click();
    await pick('set', 'set1');
    await settings.getByRole('textbox', { name: 'Name', exact: true }).fill('twice');
    await keyboard.press('Tab');
    await settings.getByRole('textbox', { name: 'twice' }).fill('{{input.body.n * 2}}');
    await keyboard.press('Enter');
    expect(await studio.audit()).toEqual([]);

    await drag(port('condition1', 'false'), async () => {
      const { x, y } = await node('set1').boundingBox();
      await mouse.move(x + 60, y + 30, { steps: 4 });
    });
    await eventually(graph).toMatchObject({
      condition1: { settings: { if: '{{input.body.n > 1}}' }, next: { true: ['set1'], false: ['set1'] } },
      set1: { settings: { values: { twice: '{{input.body.n * 2}}' } } },
    });
    await drag(node('set1'), () => mouse.move(900, 600, { steps: 4 }));
    await eventually(async () => (await graph()).set1.position).toBeDefined();
    await button('Tidy up').click();
    await eventually(async () => (await graph()).set1.position).toBeUndefined();

    const built = await graph();
    await node('set1').click();
    await keyboard.press('ArrowUp');
    await view.locator('.selected[data-id="condition1"]').waitFor();
    await keyboard.press('Delete');
    await eventually(async () => Object.keys(await graph())).toEqual(['webhook1', 'set1']);
    await keyboard.press('ControlOrMeta+z');
    await eventually(graph).toEqual(built);

    await button('Test').click();
    expect(JSON.parse(await dialog.getByLabel('Input').inputValue())).toEqual({ body: { n: '' } });
    await dialog.getByLabel('Input').fill('{"body": {"n": 21}}');
    await button('Run', dialog).click();
    await studio.status('set1', 'Completed').click();
    await view.getByRole('figure', { name: 'Output' }).getByText('"twice": 42').waitFor();

    await studio.activate();
    await button('Active', view).click();
    const hook = await dialog.getByLabel('Webhook address').inputValue();
    const call = async () => (await page.request.post(hook, { data: { n: 1 } })).ok();
    expect(await call()).toBe(true);
    await button('Deactivate').click();
    await eventually(call).toBe(false);
  });

  test("shows the agent's edits as they commit, retries a failed run, and keeps a secret", async () => {
    const nodes = [{ id: 'go', type: 'manual', next: 'save' }, expenseNodes[3]];
    const replies = [
      { calls: [{ name: 'diff_update_workflow', arguments: { ops: adding(nodes) } }] },
      { text: `It saves${PAUSE} expenses.` },
    ];
    const studio = await open(replies);
    const { page, api, button, view, dialog } = studio;
    const editTable = (op) => api('POST', '/tables/edits', { ops: [op] });
    await editTable({ ...expensesTable, fields: [expensesTable.fields[0], { name: 'amount', type: 'date' }] });
    await button('New workflow').click();
    await view.getByText('An empty workflow').waitFor();
    const turn = await studio.send('Save expenses');
    await studio.node('save').locator('[data-changed="true"]').waitFor();
    await turn.getByText('It saves').waitFor();
    studio.endpoint.resume();
    await studio.ended(turn);

    await studio.activate();
    await view.getByRole('radio', { name: 'Runs' }).check();
    await button('Run now').click();
    await dialog.getByLabel('Input').fill('{"item": "Taxi", "amount": 5}');
    await button('Run', dialog).click();
    await view.getByText('Failed at Save the expense').waitFor();
    await editTable({ op: 'alter', table: 'expenses', fields: expensesTable.fields.slice(1) });
    await button('Retry from this node').click();
    await studio.status('save', 'Completed').waitFor();

    await button('Secrets').click();
    await button('Add a secret').click();
    await dialog.getByLabel('Name').fill('CRM');
    await dialog.getByLabel('Value').fill('open-sesame');
    await dialog.getByLabel('Hosts').fill('crm.example.com');
    await button('Save', dialog).click();
    await page.getByText('https://crm.example.com').waitFor();
    expect(JSON.stringify(await api('GET', '/secrets'))).not.toContain('open-sesame');
  });
});
