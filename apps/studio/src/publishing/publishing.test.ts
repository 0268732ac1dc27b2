import { once } from 'node:events';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { unzipSync } from 'fflate';
import { build, preview } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../../../test/mortise-process.ts';
import { describeWith } from '../../../../test/needs.ts';
import { useStudio } from '../studio.fixture.ts';
import { addCustomer, createPage, customersPage, customersTable, publish } from './customers.fixture.ts';

const secrets = { op: 'create', table: 'secrets', fields: [{ name: 'word', type: 'text' }], rows: [['swordfish']] };
const insert = (markup) => ({ op: 'insert', markup });

describeWith(['chromium'], 'publishing and export', ({ chromium }) => {
  const openStudio = useStudio(chromium);

  async function withPage(ops) {
    const studio = await openStudio();
    await studio.api('POST', '/tables/edits', { ops: [customersTable, secrets] });
    const other = await createPage(studio.api, 'About us', [
      { op: 'page', state: { likes: 0, team: ['Ann', 'Bo'] }, methods: { like: 'function () { this.state.likes++ }' } },
      insert(`<Heading>Who we are</Heading><Form table="secrets"/>
        <Button loop={state.team} condition={index > 0} onClick={like}>{this.item} has {state.likes}</Button>`),
    ]);
    const id = await createPage(studio.api, 'Customers', ops(other, studio));
    await studio.page.goto(`${studio.server.origin}/?page=${id}`);
    return { ...studio, id, other };
  }

  test('a row added on the published page shows live in the studio, and in both after a restart', async () => {
    const { page, canvas, button, api, other, kill, restart } = await withPage(() => customersPage);
    await canvas.getByText('Found: Ada, Grace').waitFor();
    await canvas.getByLabel('Find').fill('gra');
    await canvas.getByText('Found: Grace').waitFor();

    await button('Publish').click();
    const dialog = page.getByRole('dialog');
    await dialog.getByText('Add rows to “customers”').waitFor();
    expect(await dialog.textContent()).toContain('Read the rows of “customers”Fields: name, city, sales');
    await button('Publish', dialog).click();
    const url = await dialog.getByLabel('Published address').inputValue();
    await page.keyboard.press('Escape');

    const visitor = await page.context().browser().newPage();
    onTestFinished(() => visitor.close());
    await visitor.goto(url);
    const view = visitor.locator('iframe').contentFrame();
    await addCustomer(view, 'Linus', 'Helsinki');
    await view.getByText('Found: Linus, Ada, Grace').waitFor();
    await canvas.getByRole('cell', { name: 'Linus' }).waitFor();

    await kill();
    await restart();
    await publish(api, other);
    await visitor.reload();
    await view.getByRole('cell', { name: 'Linus' }).waitFor();
    await view.locator('.m-chart').getByText('Helsinki').first().waitFor({ state: 'attached' });
    await view.getByRole('link', { name: 'About' }).click();
    await view.getByText('Who we are').waitFor();

    await canvas.getByRole('link', { name: 'About' }).click();
    await canvas.getByText('Who we are').waitFor();
  });

  test("page code gets neither the token, nor the API, nor another page's data, in the studio or published", async () => {
    const attempts = (other, { server }) => `async function () {
      const outcomes = {};
      const attempt = (name, work) => Promise.resolve().then(work).then(
        (got) => { outcomes[name] = 'got ' + JSON.stringify(got) }, () => { outcomes[name] = 'failed' });
      // The bridge's own port, taken as the next request goes through it.
      const post = MessagePort.prototype.postMessage;
      let port;
      MessagePort.prototype.postMessage = function (...all) { if (all[0]?.request) port = this; post.apply(this, all) };
      await attempt('own rows', () => data.own.reload().then(() => data.own.total));
      const ask = (id, request, more) => new Promise((resolve, reject) => {
        port.addEventListener('message', ({ data }) => data.id === id && (data.type === 'answer' ? resolve(data.answer) : reject()));
        port.postMessage({ id, request, ...more });
      });
      const write = { table: 'secrets', verb: 'add', values: { word: 'mine' } };
      await attempt('own rows by port', async () => (await ask(-1, { table: 'customers', verb: 'list' })).total);
      await attempt('own storage', () => localStorage.getItem('mortise.token'));
      await attempt('parent storage', () => parent.localStorage.getItem('mortise.token'));
      await attempt('parent document', () => parent.document.title);
      await attempt('api', () => fetch('${server.origin}/api/pages', { mode: 'no-cors' }));
      await attempt('other table', () => ask(-2, { table: 'secrets', verb: 'list' }));
      await attempt('other page', () => ask(-3, { ...write, pageId: '${other}' }, { pageId: '${other}' }));
      await attempt('ungranted verb', () => ask(-4, { table: 'customers', verb: 'remove', id: '1' }));
      setState({ outcomes });
    }`;
    const { page, canvas, api, id, server } = await withPage((other, studio) => [
      { op: 'page', dataSource: { own: { table: 'customers' } }, lifeCycles: { onMounted: attempts(other, studio) } },
      insert('<Text condition={state.outcomes}>{JSON.stringify(state.outcomes)}</Text>'),
    ]);
    const outcomes = async (view) => JSON.parse(await view.locator('.m-text').textContent());
    const refused = [
      'own storage',
      'parent storage',
      'parent document',
      'api',
      'other table',
      'other page',
      'ungranted verb',
    ];
    const expected = {
      'own rows': 'got 2',
      'own rows by port': 'got 2',
      ...Object.fromEntries(refused.map((name) => [name, 'failed'])),
    };
    expect(await outcomes(canvas)).toEqual(expected);

    // In the owner's own browser, where the token is in storage.
    await page.goto(server.origin + (await publish(api, id)));
    expect(await page.evaluate(() => localStorage.getItem('mortise.token'))).toBe(server.token);
    expect(await outcomes(page.locator('iframe').contentFrame())).toEqual(expected);
  });

  test('a remote image loads only once a person allows its host', async () => {
    const requests = [];
    const host = createServer((request, response) => {
      requests.push(request.url);
      response.writeHead(200, { 'content-type': 'image/svg+xml' });
      response.end('<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>');
    });
    await once(host.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => host.close());
    const origin = `http://127.0.0.1:${host.address().port}`;
    const { page, canvas, button } = await withPage(() => [insert(`<Image src="${origin}/a.svg" alt="Logo"/>`)]);
    await canvas.locator('div[role="img"]').waitFor();
    expect(requests).toEqual([]);

    await button('Remote images').click();
    await page.getByRole('checkbox', { name: origin }).click();
    await expect.poll(() => requests, { timeout: 20_000 }).toEqual(['/a.svg']);
  });

  test('the exported project builds with Vite, runs, and keeps its rows', async () => {
    const { page, canvas, button } = await withPage(() => customersPage);
    await canvas.getByText('Found: Ada').waitFor();
    await button('Publish').click();
    const [download] = await Promise.all([page.waitForEvent('download'), button('Export as React').click()]);
    const root = scratchFolder();
    for (const [name, bytes] of Object.entries(unzipSync(readFileSync(await download.path())))) {
      mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
      writeFileSync(path.join(root, name), bytes);
    }
    const source = (name) => readFileSync(path.join(root, 'src', name), 'utf8');
    expect(source('pages/CustomersPage.jsx')).toContain('<Table table="customers" />');
    expect(source('tables.json')).not.toContain('swordfish');

    symlinkSync(path.resolve(import.meta.dirname, '../../../../node_modules'), path.join(root, 'node_modules'));
    await build({ root, logLevel: 'error' });
    const site = await preview({ root, logLevel: 'error', preview: { host: '127.0.0.1', port: 0 } });
    onTestFinished(() => site.close());
    await page.goto(site.resolvedUrls.local[0]);
    await addCustomer(page, 'Linus', 'Helsinki');
    await page.getByText('Found: Linus, Ada, Grace').waitFor();
    await page.reload();
    await page.getByLabel('Find').fill('lin');
    await page.getByText('Found: Linus', { exact: true }).waitFor();
    await page.getByRole('link', { name: 'About' }).click();
    await button('Bo has 0').click();
    await button('Bo has 1').waitFor();
    expect(await page.getByText('Ann').count()).toBe(0);
  });
});
