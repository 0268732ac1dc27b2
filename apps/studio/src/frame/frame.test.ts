import { expect, test } from 'vitest';
import { describeWith } from '../../../../test/needs.ts';
import { frameForSuite } from './frame.fixture.ts';
import { expression, node, pageOf } from './pages.fixture.ts';

const cards = (count) =>
  Array.from({ length: count }, (_, index) => node('Card', { id: `c${index}`, style: 'height: 400px' }));

describeWith(['chromium'], 'the frame', ({ chromium }) => {
  const served = frameForSuite(chromium);
  const scrolled = (view) => view.frame.evaluate(() => scrollY);
  const isInView = (view, id) =>
    view.node(id).evaluate((element) => {
      const { top, bottom } = element.getBoundingClientRect();
      return top >= 0 && bottom <= innerHeight;
    });

  test('a large page is drawn as it is scrolled, or at once for a node further down', async () => {
    const view = await served.open(pageOf(cards(1200)));
    const drawn = () => view.frame.locator('.m-card').count();
    expect(await drawn()).toBe(80);
    await view.frame.evaluate(() => scrollTo(0, 1e6));
    await expect.poll(drawn).toBe(160);
    await view.send({ type: 'reveal', ids: ['c1199'] });
    await expect.poll(() => isInView(view, 'c1199')).toBe(true);
  });

  test('a click selects, Shift adds, and Escape or the background clears', async () => {
    const view = await served.open(
      pageOf([
        node('Card', { id: 'card' }, node('Text', { id: 'text' }, 'Words')),
        node('Field', { id: 'field', label: 'Name' }),
      ]),
    );
    const labels = () => view.frame.locator('#frame-outlines span').allTextContents();
    await view.frame.getByLabel('Name').click();
    await view.tab.keyboard.type('typed');
    expect(await view.frame.getByLabel('Name').inputValue()).toBe('typed');
    await view.node('text').click();
    await view.frame.getByText('Name').click({ modifiers: ['Shift'] });
    await expect.poll(labels).toEqual(['Text', 'Field']);
    expect(await view.frame.evaluate(() => getSelection().toString())).toBe('');
    await view.tab.keyboard.press('Escape');
    await expect.poll(labels).toEqual([]);
    await view.send({ type: 'select', ids: ['card', 'gone'] });
    await expect.poll(labels).toEqual(['Card']);
    await view.tab.mouse.click(600, 700);
    await expect
      .poll(async () => (await view.heard('selected')).map(({ ids }) => ids))
      .toEqual([['field'], ['text'], ['text', 'field'], [], []]);
  });

  test('a link scrolls to an anchor or is reported, and never navigates', async () => {
    const away = `${served.origin}/elsewhere`;
    const view = await served.open(
      pageOf([
        node('Button', { id: 'away', href: away }, 'Away'),
        node('Button', { id: 'down', href: '#contact' }, 'Down'),
        ...cards(5),
        node('Button', { id: 'up', anchor: 'contact', href: '#c0' }, 'Up'),
      ]),
    );
    await view.node('away').click();
    await view.node('down').click();
    expect(await isInView(view, 'up')).toBe(true);
    await view.node('up').click();
    expect(await isInView(view, 'c0')).toBe(true);
    expect(await view.heard('navigate')).toEqual([{ type: 'navigate', href: away }]);
    expect(view.frame.url()).toBe(`${served.origin}/frame/index.html`);
  });

  test('the view follows drafts until the person scrolls, and reveal brings a node back', async () => {
    const view = await served.open(pageOf([]));
    const draft = (count) => view.show(pageOf(cards(count)), { draftIds: cards(count).map(({ id }) => id) });
    await draft(5);
    expect(await isInView(view, 'c4')).toBe(true);
    await view.tab.mouse.move(600, 400);
    await view.tab.mouse.wheel(0, -5000);
    await expect.poll(() => scrolled(view)).toBe(0);
    await draft(8);
    expect(await scrolled(view)).toBe(0);
    await view.send({ type: 'reveal', ids: ['c6'] });
    expect(await isInView(view, 'c6')).toBe(true);
  });

  test('page code reaches neither the studio, storage nor the network', async () => {
    const attempts = [
      'parent.document.title',
      'localStorage.length',
      'new RTCPeerConnection()',
      'new webkitRTCPeerConnection()',
    ];
    const view = await served.open(
      pageOf([
        ...attempts.map((attempt) => node('Text', {}, expression(`(${attempt}, 'reached')`))),
        node('Image', { id: 'image', src: `${served.origin}/outside.png`, alt: 'A harbour' }),
      ]),
    );
    expect(await view.frame.getByRole('alert').count()).toBe(attempts.length);
    await expect.poll(() => view.node('image').textContent()).toBe('A harbour');
    await expect(view.frame.evaluate(() => fetch('/outside', { mode: 'no-cors' }))).rejects.toThrow('Failed to fetch');
    expect(served.requests.filter((url) => url.includes('outside'))).toEqual([]);
  });

  test('only the parent is listened to', async () => {
    const view = await served.open(pageOf([node('Text', { id: 'text' }, 'Genuine')]));
    await view.frame.evaluate((page) => postMessage({ type: 'show', page, draftIds: [] }, '*'), pageOf([]));
    await view.frame.waitForFunction(() => handled === 2);
    expect(await view.node('text').count()).toBe(1);
  });

  test('it refuses to start outside a sandbox', async () => {
    const { tab } = await served.open(pageOf([]));
    const refusal = tab.waitForEvent('pageerror');
    await tab.goto(`${served.origin}/frame/index.html`);
    expect((await refusal).message).toContain('only in an iframe with sandbox');
  });
});
