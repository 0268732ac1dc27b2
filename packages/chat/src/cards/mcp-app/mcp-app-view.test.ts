import path from 'node:path';
import { AgentRuntime } from '@mortise/agent';
import { ScriptedModel } from '@mortise/agent/testing';
import { expect, onTestFinished, test } from 'vitest';
import { describeWith } from '../../../../../test/needs.ts';
import { listen, SANDBOX_URL, useCards } from '../cards.fixture.ts';

const EXAMPLE = [path.resolve('node_modules/@modelcontextprotocol/server-basic-vanillajs/dist/index.js'), '--stdio'];
const notes = (csp = {}) => [path.join(import.meta.dirname, 'app-server.fixture.js'), JSON.stringify(csp)];

/** Runs a turn in which the model calls a real server's tool, and gives the card and the connections. */
async function runTurn(args, tool) {
  const callTool = ({ tools }) => ({
    calls: [{ name: tools.find((one) => one.function.name.endsWith(tool)).function.name }],
  });
  const model = new ScriptedModel([callTool, { text: 'Here.' }]);
  const runtime = new AgentRuntime({
    model,
    builtinTools: false,
    mcpServers: { demo: { command: process.execPath, args } },
  });
  onTestFinished(() => runtime.destroy());
  const cards = [];
  await runtime.run('Show it', [], { onCardReady: (card) => cards.push(card), onApproval: () => true });
  return { cards, mcp: runtime.mcp };
}

describeWith(['chromium'], 'an MCP App', ({ chromium }) => {
  const open = useCards(chromium);
  const appIn = (page) => page.frameLocator('iframe').frameLocator('iframe');
  const places = [
    ['a plain page', { strict: false }],
    ["the studio's policy", { props: { sandboxUrl: SANDBOX_URL } }],
  ];

  test.each(places)('the official example works under %s', async (_, place) => {
    const { cards, mcp } = await runTurn(EXAMPLE, 'get-time');
    const { page, button, events, violations, outside } = await open(cards, { mcp, ...place });
    const app = appIn(page);
    const first = cards[0].data.time;
    await app.getByText(first).waitFor();
    await expect.poll(async () => (await page.locator('iframe').boundingBox()).height).toBeGreaterThan(300);

    // The example does not mark its tool read-only.
    await app.getByText('Get Server Time').click();
    await page.getByText('The app wants to run get-time').waitFor();
    expect(await violations()).toEqual([]);
    await button('Allow').click();
    await expect
      .poll(async () => Date.parse(await app.locator('#server-time').textContent()), { timeout: 10_000 })
      .toBeGreaterThan(Date.parse(first));

    await app.getByText('Send Message').click();
    await expect
      .poll(events)
      .toMatchObject([{ action: 'message', label: 'This is message text.', data: { time: first } }]);
    await app.getByText('Open Link').click();
    await page.getByText('https://modelcontextprotocol.io/').waitFor();
    await button('Decline').click();
    expect(outside).toEqual([]);

    await page.emulateMedia({ colorScheme: 'dark' });
    await app.locator('html[data-theme="dark"]').waitFor();
  });

  test('its calls obey visibility and approval, and it cannot speak for the person', async () => {
    const { cards, mcp } = await runTurn(notes(), 'show');
    const { page, button, events } = await open(cards, { mcp, strict: false });
    await page.getByText('The app wants to send a message').waitFor();
    await button('Decline').click();
    const ask = (method, params) =>
      appIn(page)
        .locator('p')
        .evaluate((_, request) => window.ask(...request), [method, params]);
    const call = async (name, rest) => JSON.stringify(await ask('tools/call', { name, ...rest }));

    expect(await call('private')).toMatch(/no tool .*private.* for apps/);
    const declined = call('erase', { approved: true });
    await button('Decline').click();
    expect(await declined).toContain('declined');
    expect(await call('count')).toContain('"text":"0"');
    const allowed = call('erase');
    await button('Allow').click();
    expect(await allowed).toContain('"text":"1"');
    expect(await ask('ui/open-link', { url: 'javascript:alert(1)' })).toEqual({ isError: true });
    expect(await events()).toEqual([]);
  });

  test.each(places)('it has no origin, and reaches only the host that it declared, under %s', async (_, place) => {
    const answer = (_, response) => response.setHeader('access-control-allow-origin', '*').end();
    const [declared, other] = [await listen(answer), await listen(answer)];
    const connectDomains = [declared.origin, '*', 'http:', `${declared.origin}; img-src *`];
    const { cards, mcp } = await runTurn(notes({ connectDomains }), 'show');
    const { page } = await open(cards, { mcp, ...place });
    const inApp = appIn(page).locator('p');

    const found = await inApp.evaluate(
      async (_, [declared, other]) => {
        const works = (attempt) =>
          Promise.resolve()
            .then(attempt)
            .then(
              () => true,
              () => false,
            );
        return {
          origin: window.origin,
          declared: await works(() => fetch(`${declared}/fetch`)),
          other: await works(() => fetch(`${other}/fetch`)),
          image: await works(() => Object.assign(new Image(), { src: `${other}/image` }).decode()),
          parent: await works(() => parent.document.title),
          storage: await works(() => localStorage.length),
          peer: 'RTCPeerConnection' in window,
        };
      },
      [declared.origin, other.origin],
    );
    expect(found).toEqual({
      origin: 'null',
      declared: true,
      other: false,
      image: false,
      parent: false,
      storage: false,
      peer: false,
    });

    await inApp.evaluate((_, url) => void setTimeout(() => location.assign(url)), `${other.origin}/away`);
    await appIn(page).getByText('Notes').waitFor({ state: 'detached' });
    expect([declared.urls, other.urls]).toEqual([['/fetch'], []]);
  });

  test('a resource that cannot be read leaves the data and the reason', async () => {
    const { cards, mcp } = await runTurn(notes(), 'show');
    const { page } = await open([{ ...cards[0], resourceUri: 'ui://notes/gone.html' }], { mcp, strict: false });
    expect(await page.locator('.mortise-card-fallback').textContent()).toMatch(/gone\.html.*Shown/s);
  });
});
