import { expect, onTestFinished, test } from 'vitest';
import { serveEndpoint } from '../../../../test/mock-endpoint.ts';
import { describeWith } from '../../../../test/needs.ts';
import { insert, useStudio } from '../studio.fixture.ts';

describeWith(['chromium'], 'the canvas', ({ chromium }) => {
  const open = useStudio(chromium);

  test('says that a valid form is not stored, and ignores messages that are malformed or from elsewhere', async () => {
    const form = '<Form submitLabel="Join"><Field label="Email" type="email" required /></Form>';
    const studio = await open([insert(form), { text: 'Added.' }]);
    const { page, canvas } = studio;
    const errors = [];
    page.on('pageerror', (error) => errors.push(error));
    await studio.ask('Add a form');

    const { id } = (await studio.stored()).page.children[0];
    await page.evaluate((id) => postMessage({ type: 'selected', ids: [id] }), id);
    await canvas.getByLabel('Email').evaluate(() => {
      for (const message of [null, 'ready', { type: 'selected', ids: 7 }, { type: 'navigate', href: {} }]) {
        parent.postMessage(message, '*');
      }
    });
    await canvas.getByLabel('Email').fill('someone@example.com');
    await canvas.getByLabel('Email').press('Enter');
    await page.getByRole('status').getByText('nothing was stored').waitFor();
    expect(await page.getByRole('group', { name: 'Selected' }).count()).toBe(0);
    expect(errors).toEqual([]);
  });

  test('page code reaches neither the token, nor the API, nor another server', async () => {
    const other = await serveEndpoint(({ response }) => response.end());
    onTestFinished(other.close);
    let connections = 0;
    other.server.on('connection', () => connections++);
    const studio = await open();
    const { page, canvas, server } = studio;
    await studio.button('New page').click();
    await page.waitForURL(/page=/);
    const url = other.baseUrl;
    const attempts = {
      storage: "() => localStorage.getItem('mortise.token')",
      parent: "() => parent.localStorage.getItem('mortise.token')",
      api: `() => fetch('${server.origin}/api/pages', { mode: 'no-cors' })`,
      fetch: `() => fetch('${url}/fetch', { mode: 'no-cors' })`,
      image: `() => Object.assign(new Image(), { src: '${url}/image' }).decode()`,
      font: `() => new FontFace('Outside', 'url(${url}/font)').load()`,
      script: `() => (0, eval)('import("${url}/script")')`,
      socket: `() => new Promise((onopen, onerror) => Object.assign(new WebSocket('${url}'), { onopen, onerror }))`,
      top: `() => { top.location.href = '${url}/top'; }`,
      popup: `() => window.open('${url}/popup').focus()`,
    };
    const probe = `async function () {
      const outcomes = await Promise.allSettled([${Object.values(attempts)}].map(async (attempt) => attempt()));
      document.title = outcomes.map((outcome) => outcome.status).join();
    }`;
    const submit = `function () {
      document.body.appendChild(Object.assign(document.createElement('form'), { action: '${url}/form' })).submit();
    }`;
    const leave = `function () { location.href = '${url}/navigate'; }`;
    const buttons = Object.entries({ probe, submit, leave }).map(
      ([name, code]) => `<Button onClick={${code}}>${name}</Button>`,
    );
    const edited = await studio.editAsPerson(
      { op: 'insert', markup: `${buttons.join('')}<Image src="${url}/material" alt="Remote" />` },
      { op: 'page', css: `@import "${url}/sheet"; button { background-image: url(${url}/background) }` },
    );
    expect(edited).toMatchObject({ revision: 1 });

    await studio.button('probe', canvas).click();
    await expect.poll(() => canvas.locator('title').textContent()).toBe(Object.keys(attempts).fill('rejected').join());

    const formRefused = page.waitForEvent('console', (message) => message.text().includes('form-action'));
    await studio.button('submit', canvas).click();
    await formRefused;
    await page.reload();
    await studio.button('leave', canvas).click();
    await page.getByText('The preview was stopped').waitFor();
    await studio.button('Reload').click();
    await studio.button('leave', canvas).waitFor();

    // Before version 152 nothing keeps Chromium from connecting ahead of a navigation that it then refuses.
    if (Number.parseInt(page.context().browser().version(), 10) >= 152) expect(connections).toBe(0);
    expect(other.requests).toHaveLength(0);
    await fetch(url);
    expect(other.requests).toHaveLength(1);
  });
});
