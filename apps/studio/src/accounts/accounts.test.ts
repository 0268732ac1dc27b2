import { expect, test } from 'vitest';
import { describeWith } from '../../../../test/needs.ts';
import { serveOAuthMcp } from '../../../../test/oauth-mcp-server.ts';
import { drive, insert, useStudio } from '../studio.fixture.ts';

async function enter(page, submit, email, name = undefined) {
  if (name) await page.getByLabel('Your name').fill(name);
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password').fill('a password for tests');
  await page.getByRole('button', { name: submit, exact: true }).click();
}

async function choose(page, name) {
  await page.getByTitle('Workspace and account').click();
  await page.getByRole('region', { name: 'Workspace and account' }).getByRole('button', { name }).click();
}

describeWith(['chromium'], 'accounts in the studio', ({ chromium }) => {
  const openStudio = useStudio(chromium);

  test('an operator claims the server, invites a viewer, signs in to an MCP server and adds a workspace', async () => {
    const replies = [
      insert('<Heading>Quarterly plan</Heading>'),
      { text: 'Done.' },
      insert('<Text>Goals</Text>'),
      { text: 'Added.' },
    ];
    const { page, button, ask, pages } = await openStudio(replies, { args: ['--host', '0.0.0.0'] });
    await enter(page, 'Create the first account', 'operator@example.test', 'Operator');
    await ask('Add a heading');
    await choose(page, 'Members');
    await page.getByLabel('Who is it for?').fill('A colleague');
    await page.getByLabel('Role', { exact: true }).selectOption('viewer');
    await button('Create link').click();
    const link = await page.getByLabel('Invitation link').inputValue();

    const context = await page.context().browser().newContext({ viewport: page.viewportSize() });
    const guest = drive(await context.newPage());
    await guest.page.goto(link);
    await enter(guest.page, 'Join', 'guest@example.test', 'Guest');
    await guest.canvas.getByText('Quarterly plan').waitFor();
    await guest.ended();
    const writes = (studio) => [
      studio.input,
      ...['New page', 'Publish', 'Undo', 'Rename'].map((name) => studio.button(name)),
    ];
    expect(await Promise.all(writes(guest).map((control) => control.count()))).toEqual([0, 0, 0, 0, 0]);

    await button('Close').click();
    const checks = [];
    guest.page.on('request', (request) => request.url().endsWith('/check') && checks.push(request.url()));
    await ask('Add the goals');
    await guest.log.getByText('Added.').waitFor();
    expect(checks).toEqual([]);

    await choose(page, 'Members');
    await page.getByLabel('Role of Guest').selectOption('editor');
    await guest.pages.getByRole('listitem').hover();
    for (const control of writes(guest).slice(0, 4)) await control.first().waitFor();
    await button('Close').click();

    const notes = await serveOAuthMcp();
    await page.getByRole('button', { name: 'Servers and skills' }).click();
    await button('Add a server').click();
    await page.getByLabel('Name', { exact: true }).fill('notes');
    await page.getByRole('radio', { name: 'At a URL' }).check();
    await page.getByRole('textbox', { name: 'URL' }).fill(notes.url);
    await button('Save').click();
    await button('Sign in').click();
    await page
      .getByRole('listitem', { name: 'notes' })
      .getByText(/^Connected/)
      .waitFor();
    expect(page.url()).not.toContain('code=');
    await button('Close').click();

    await choose(page, 'Model use');
    await page.getByLabel('Monthly cap, in tokens').fill('5000000');
    await button('Save').click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await choose(guest.page, 'Model use');
    await guest.page.getByText(/^[1-9][\d,]* of 5,000,000 tokens this month$/).waitFor();
    expect(await guest.button('Save').count()).toBe(0);

    const linkToPage = page.url();
    await choose(page, 'New workspace');
    await page.getByLabel('Name', { exact: true }).fill('Second');
    await button('Create').click();
    await button('Second').waitFor();
    expect(await pages.getByRole('listitem').count()).toBe(0);

    await guest.page.goto(page.url());
    await guest.page.getByText('This link is to another workspace').waitFor();
    await guest.button('Go to Mortise').click();
    await guest.canvas.getByText('Quarterly plan').waitFor();
    const tab = drive(await page.context().newPage());
    await tab.page.goto(linkToPage);
    await tab.canvas.getByText('Quarterly plan').waitFor();
    await Promise.all([context.close(), tab.page.close()]);

    await choose(page, 'Sign out');
    await enter(page, 'Sign in', 'operator@example.test');
    await button('Second').waitFor();
    expect(await page.context().cookies()).toEqual([]);
  });
});
