import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { officialServer } from '../../../../packages/agent/src/mcp/mcp.fixture.ts';
import { scratchFolder } from '../../../../test/mortise-process.ts';
import { describeWith } from '../../../../test/needs.ts';
import { useStudio } from '../studio.fixture.ts';

const call = (name, args = {}) => ({ calls: [{ name, arguments: args }] });
const done = { text: 'Done.' };

function dataWith(mcpServers) {
  const data = scratchFolder();
  writeFileSync(path.join(data, 'mcp.json'), JSON.stringify({ mcpServers }));
  return data;
}

describeWith(['chromium'], 'servers and skills in the studio', ({ chromium }) => {
  const open = useStudio(chromium);

  test('adding an argument keeps those that a line cannot hold', async () => {
    const args = ['', ' x ', 'a\nb'];
    const data = dataWith({ odd: { command: 'no-such-command', args } });
    const { page, button } = await open([], { data });
    await button('Servers and skills').click();
    await button('Edit', page.getByRole('listitem', { name: 'odd' })).click();
    await page.getByLabel('Arguments').fill(`${await page.getByLabel('Arguments').inputValue()}\n--new`);
    await button('Save').click();
    const saved = () => JSON.parse(readFileSync(path.join(data, 'mcp.json'), 'utf8')).mcpServers.odd.args;
    await expect.poll(saved).toEqual([...args, '--new']);
  });

  test('the filesystem server and a skill are added in the settings, and work through the chat', async () => {
    const note = path.join(scratchFolder(), 'note.txt');
    const replies = [
      call('get_skill_detail', { skillName: 'my-skill' }),
      call('files__write_file', { path: note, content: '你好' }),
      done,
    ];
    const { page, button, ...studio } = await open(replies);
    await button('Servers and skills').click();
    await button('Add a server').click();
    await page.getByLabel('Name', { exact: true }).fill('files');
    await page.getByLabel('Command').fill('no-such-command');
    await page.getByLabel('Arguments').fill(`${officialServer('filesystem')}\n${path.dirname(note)}`);
    await page.getByLabel('Environment variables').fill('KEY=a-secret-value');
    await button('Save').click();
    const row = page.getByRole('listitem', { name: 'files' });
    await row.getByText('was not found').waitFor();

    await button('Edit', row).click();
    expect(await page.getByLabel('Environment variables').inputValue()).toMatch(/^KEY=<hidden:\w+>$/);
    await page.getByLabel('Command').fill(process.execPath);
    await button('Save').click();
    await row.getByText(/^\d+ tools/).click();
    await row.getByText('write_file', { exact: true }).waitFor();
    expect(readFileSync(path.join(studio.server.data, 'mcp.json'), 'utf8')).toContain('a-secret-value');

    await page.getByRole('radio', { name: 'Skills', exact: true }).check();
    await button('Add a skill').click();
    await button('Save').click();
    await page.getByRole('listitem', { name: 'my-skill' }).waitFor();
    await page.keyboard.press('Escape');

    await studio.send('Write a note');
    await button('Allow').click();
    await studio.ended();
    expect(readFileSync(note, 'utf8')).toBe('你好');
    expect(JSON.stringify(studio.endpoint.requests.at(-1))).toContain('The instructions.');

    await button('Servers and skills').click();
    await row.getByRole('switch').click();
    await row.getByText('Disabled').waitFor();
    await button('Delete', row).click();
    await button('Delete', page.getByRole('dialog', { name: 'Delete “files”?' })).click();
    await page.getByText('No servers yet').waitFor();
  });

  test("a card and the official MCP App work under the studio's policy", async () => {
    const data = dataWith({ app: { command: process.execPath, args: [officialServer('basic-vanillajs'), '--stdio'] } });
    const card = call('show_card', { children: ['### Pick', { component: 'Button', child: 'Book', action: 'book' }] });
    const violations = [];
    const prepare = (page) =>
      page.on('console', (line) => /Content Security/i.test(line.text()) && violations.push(line.text()));
    const { page, button, log, ...studio } = await open([card, done, call('app__get-time'), { text: 'The time.' }], {
      data,
      prepare,
    });
    await studio.ask('Offer it');
    await button('Book').click();
    await button('Allow').click();
    await log.getByText('The time.').waitFor();
    expect(JSON.stringify(studio.endpoint.requests.at(-1))).toMatch(/I used a card.*book/);

    const time = log.frameLocator('iframe').frameLocator('iframe');
    const shown = async () => Date.parse(await time.locator('#server-time').textContent());
    await expect.poll(shown, { timeout: 20_000 }).toBeGreaterThan(0);
    const first = await shown();
    await time.getByText('Get Server Time').click();
    await page.getByText('The app wants to run get-time').waitFor();
    await button('Allow').click();
    await expect.poll(shown, { timeout: 20_000 }).toBeGreaterThan(first);
    expect(violations).toEqual([]);
  });
});

describeWith(['chromium', 'python-mcp'], 'a server on the Python SDK, in the studio', (needs) => {
  const open = useStudio(needs.chromium);

  test('its form survives a reload, and the answer reaches its call', async () => {
    const script = path.resolve('packages/agent/src/mcp/trip-server.fixture.py');
    const data = dataWith({ trips: { command: needs['python-mcp'], args: [script], autoApprove: ['book'] } });
    const { page, button, log, ...studio } = await open([call('trips__book', { city: 'Oslo' }), done], { data });
    await studio.send('Book it');
    await log.getByText('How many seats?').waitFor();
    await page.reload();
    await log.getByLabel('Seats').fill('3');
    await button('Submit').click();
    await studio.ended();
    expect(studio.endpoint.requests.at(-1).messages.at(-1).content).toContain('3 seats to Oslo');
  });
});
