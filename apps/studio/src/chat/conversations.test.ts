import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../../../test/mortise-process.ts';
import { describeWith } from '../../../../test/needs.ts';
import { edit, insert, PAUSE, useStudio } from '../studio.fixture.ts';

const WIPE = `export const wipe = { name: 'wipe', description: 'Wipes', annotations: { destructiveHint: true }, callback: () => 'Gone.' };`;

describeWith(['chromium'], 'conversations in the studio', ({ chromium }) => {
  const open = useStudio(chromium);

  test('an approval survives a reload and a crash, and Stop works after a lost connection', async () => {
    const tools = path.join(scratchFolder(), 'wipe.js');
    writeFileSync(tools, WIPE);
    const replies = [{ text: 'May I?', calls: [{ name: 'wipe' }] }, { text: `Wiped, and${PAUSE} more` }];
    const { page, button, log, ...studio } = await open(replies, { args: ['--tools', tools] });
    await studio.send('Wipe it');
    await button('Allow').waitFor();
    await page.reload();
    await button('Allow').waitFor();
    await studio.kill();
    await page.getByText('Reconnecting').waitFor();
    await studio.restart();
    await button('Allow').click();
    await log.getByText('Wiped, and').waitFor();

    await page.getByText('Reconnecting').waitFor({ state: 'detached' });
    await page.evaluate('window.stop()');
    await page.getByText('Reconnecting').waitFor();
    await page.getByText('Reconnecting').waitFor({ state: 'detached' });
    await button('Stop').click();
    expect(await (await studio.ended()).textContent()).toMatch(/Wiped, and(?!.*more).*Stopped/);
  });

  test("an edited message replaces its turn, whose change is undone from the page's history", async () => {
    const { page, button, canvas, turns, log, ...studio } = await open([
      insert('<Text>Kept</Text>'),
      { text: 'Added.' },
      { text: 'Other.' },
    ]);
    await (await studio.ask('Add a line')).hover();
    await button('Edit and resend').click();
    await log.getByRole('textbox').fill('Ask instead');
    await log.getByRole('textbox').press('Enter');
    await log.getByText('Other.').waitFor();
    await page.reload();
    expect([await (await studio.ended()).textContent(), await turns.count()]).toEqual([
      expect.stringMatching(/^Ask instead/),
      1,
    ]);

    await canvas.getByText('Kept').waitFor();
    await button('Page history').click();
    await button('Undo', page.getByRole('dialog')).click();
    await canvas.getByText('Kept').waitFor({ state: 'detached' });
  });

  test('a conversation is found, reopened, renamed and deleted', async () => {
    const { page, button, log, ...studio } = await open([{ text: 'Cotton.' }, { text: 'Blue.' }]);
    await studio.ask('Which fabric?');
    await button('New conversation').click();
    await page.getByText('What shall we build?').waitFor();
    await studio.ask('Which colour?');
    const list = page.getByRole('dialog', { name: 'Conversations' });
    await button('Conversations').click();
    await list.getByText('Which colour?').waitFor();
    await list.getByRole('searchbox').fill('cotton');
    await list.getByText('Which colour?').waitFor({ state: 'detached' });
    await list.getByText('Which fabric?').click();
    await log.getByText('Cotton.').waitFor();
    await page.reload();
    await log.getByText('Cotton.').waitFor();

    await button('Conversations').click();
    await list.getByText('Which fabric?').hover();
    await button('Rename', list).last().click();
    await list.getByLabel('Conversation name').fill('Fabric');
    await page.keyboard.press('Enter');
    await list.getByText('Fabric', { exact: true }).hover();
    await button('Delete', list).last().click();
    await button('Delete', page.getByRole('dialog', { name: 'Delete “Fabric”?' })).click();
    await log.getByText('Blue.').waitFor();
    await expect.poll(() => list.getByRole('listitem').count()).toBe(1);
  });

  test("an edit that lands off screen comes into view, an outside agent's too, and that one is announced", async () => {
    const { page, button, canvas, server, ...studio } = await open([
      edit({ op: 'set', id: 'n79', text: 'The end' }),
      { text: 'Done.' },
    ]);
    await button('New page').click();
    await page.waitForURL(/conversation=/);
    await studio.editAsPerson({
      op: 'insert',
      markup: Array.from({ length: 80 }, (_, n) => `<Text id="n${n}">Line ${n}</Text>`).join(''),
    });
    const inView = (text) =>
      canvas
        .getByText(text, { exact: true })
        .evaluate(
          (node) => node.getBoundingClientRect().top >= 0 && node.getBoundingClientRect().bottom <= innerHeight,
        );
    expect(await inView('Line 79')).toBe(false);
    await studio.ask('Change the last');
    await expect.poll(() => inView('The end'), { timeout: 20_000 }).toBe(true);

    const client = new Client({ name: 'Outsider', version: '1' });
    const requestInit = { headers: { authorization: `Bearer ${server.token}` } };
    await client.connect(new StreamableHTTPClientTransport(new URL('/api/mcp', server.origin), { requestInit }));
    onTestFinished(() => client.close());
    await client.callTool({ name: 'get_canvas_materials_page_schema' });
    await client.callTool({
      name: 'diff_update_page_dsl',
      arguments: { ops: [{ op: 'set', id: 'n0', text: 'From outside' }] },
    });
    await expect.poll(() => inView('From outside'), { timeout: 20_000 }).toBe(true);
    await page.getByText('Outsider made a change').waitFor();
    await button('Review').click();
    await button('Undo', page.getByRole('article').filter({ hasText: 'Outsider, over MCP' })).click();
    await canvas.getByText('Line 0', { exact: true }).waitFor();

    await client.callTool({ name: 'create_page', arguments: { name: 'Made outside' } });
    await studio.pages.getByText('Made outside').waitFor();
  });
});
